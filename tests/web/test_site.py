"""The site, served on loopback; and what the committed pages carry."""

import re

import pytest

import treebuilder
from tests.conftest import PROJECT
from tests.web.conftest import enter, rows
from treebuilder.model.files import DATA
from treebuilder.web.bundling import sources_digest


def visit(phone, server):
    page = phone().new_page()
    page.goto(f"http://127.0.0.1:{server.server_port}/site/")
    page.wait_for_function("navigator.serviceWorker.controller")
    return page


def test_it_installs_and_starts_offline_after_one_visit(phone, server, small, tmp_path):
    small.save(tmp_path / "site", format="site")
    page = visit(phone, server)
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    server.shutdown()
    server.server_close()
    again = page.context.new_page()
    again.goto(f"{page.url}?from=home")
    enter(again, "bbbbb")
    again.wait_for_selector("#choice-0")
    assert again.is_hidden("#notes") and again.is_hidden("#update")


def test_an_update_comes_whole_or_not_at_all_and_loses_nothing(phone, server, small, tmp_path):
    small.save(tmp_path / "site", format="site")
    page, words = visit(phone, server), sorted(small.answers())
    enter(page, "bbbbb")
    newer = treebuilder.build(words[5], answers=words)
    newer.save(tmp_path / "site", format="site")
    (tmp_path / "site/icon-512.png").unlink()
    page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state !== "redundant") await new Promise((go) => setTimeout(go, 20));
    }""")
    page.reload()
    assert small.root.guess.upper() in page.title()
    newer.save(tmp_path / "site", format="site")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with page.expect_navigation():
        page.tap("#reload")
    assert (words[5].upper() in page.title(), rows(page)) == (True, [small.root.guess])
    page.wait_for_function("caches.keys().then((names) => names.length === 1)")


def test_a_folder_as_output_is_a_site_and_its_other_files_stay(cli, small, tmp_path):
    small.save("tree.json")
    (tmp_path / "a").mkdir()
    (tmp_path / "a/CNAME").write_text("mine")
    assert cli("export", "tree.json", "-o", "a/").status == 0
    assert cli("export", "tree.json", "-o", "b", "--format", "site").status == 0
    assert cli("build", "serai", "--words", "original", "-o", "c/").status == 0
    small.save("d/")
    names = [{path.name for path in (tmp_path / name).iterdir()} for name in "abcd"]
    assert names[0] - {"CNAME"} == names[1] == names[2] == names[3] > {"index.html"}
    assert "CNAME" in names[0]
    assert "several files" in cli("export", "tree.json", "-o", "-", "--format", "site").err
    assert "not a folder" in cli("export", "tree.json", "-o", "tree.json/").err


@pytest.mark.parametrize("name", ["page.html", "solver.mjs"])
def test_it_carries_the_licence_notices(small, tmp_path, name):
    small.save(tmp_path / name)
    text = (tmp_path / name).read_text("utf-8")
    ours = (PROJECT / "LICENSE").read_text("utf-8").split("\n\n")[1:]
    lists = re.findall(
        r"Copyright \(c\) 20[2-9]\d [\w ]*\w", (DATA / "CREDITS.md").read_text("utf-8")
    )
    assert len(lists) == 2
    assert all(part in text for part in [*ours, *lists, "Copyright 2000-2011 by Kevin Atkinson"])


@pytest.mark.parametrize("name", ["daily.html", "site/index.html"])
def test_the_committed_page_is_as_new_as_its_sources(name):
    made_from = re.search(r"sources (\w+)", (PROJECT / "output" / name).read_text("utf-8"))
    assert made_from and made_from[1] == sources_digest(), "Run `make`, and commit output/."
