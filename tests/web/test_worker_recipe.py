"""The manual's worker, served with the manual's Content Security Policy."""

import pytest

from tests.test_docs import MODULE, blocks

POLICY = blocks(MODULE, "http")[0].strip().removeprefix("Content-Security-Policy: ")
# Safari 16.4 cannot clone an Error.
NO_ERRORS = """
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message) {
  if ([message, ...Object.values(message)].some((part) => part instanceof Error)) throw message;
  post.call(this, message);
};"""


@pytest.mark.parametrize("is_whole", [True, False], ids=["whole", "without wasm"])
def test_the_worker_runs_under_the_policy_and_needs_it(
    chromium, server, serai, write, tmp_path, is_whole
):
    server.policy = POLICY if is_whole else POLICY.replace("'wasm-unsafe-eval'", "")
    serai.save(tmp_path / "solver.mjs")
    write(blocks(MODULE, "js worker.js")[0] + NO_ERRORS, "worker.js")
    caught = "onunhandledrejection = ({ reason }) => (document.title = reason.message);"
    write(blocks(MODULE, "js game.js")[0] + caught, "game.js")
    write('<!doctype html><script type="module" src="game.js"></script>', "index.html")
    with chromium.new_page() as page:
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.locator("title").wait_for(state="attached")
        assert ("sloth" if is_whole else "forbids WebAssembly") in page.title()
