"""Workers, WebAssembly and storage in a page from a file differ between browsers."""

import shutil

import pytest

from tests.web.drivers import eventually, firefox, webkit

ENTER = "\ue007"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@pytest.mark.parametrize(
    ("driver", "program"), [(firefox, FIREFOX), (webkit, WEBKIT)], ids=["Firefox", "WebKit"]
)
def test_an_own_word_is_solved_and_kept(driver, program, serai, tmp_path):
    if not program:
        pytest.skip(f"{driver.__name__} is not installed")
    serai.save(page := tmp_path / "page.html")
    with driver(program, tmp_path) as send:

        def run(script):
            return send("ExecuteScript", script=script, args=[])

        def text(name):
            return run(f"return document.getElementById('{name}')?.textContent")

        def type_into(name, keys):
            run(f"document.getElementById('{name}').focus()")
            presses = [{"type": way, "value": k} for k in keys for way in ("keyDown", "keyUp")]
            send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

        send("Navigate", url=page.as_uri())
        type_into("played", "crane")
        type_into("entry", "bbbbb" + ENTER)
        for _ in ("at first", "after a reload"):
            assert eventually(lambda: text("entry")) == "SLOTH"
            assert (text("left-count"), text("notes")) == ("263 words left", "")
            send("Navigate", url=page.as_uri())
