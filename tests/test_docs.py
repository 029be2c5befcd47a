"""The examples in the README and the manual."""

import re
import shlex
import shutil
import subprocess

import orjson
import pytest

import treebuilder
from tests.conftest import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
FORMATS = PROJECT / "docs/formats.md"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def after_make(tmp_path, monkeypatch):
    (tmp_path / "output").mkdir()
    shutil.copy(PROJECT / "output/serai.json", tmp_path / "output")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "block",
    [each for page in PAGES for each in blocks(page, "console")],
    ids=lambda block: block[14:40],
)
def test_commands_run_and_print_what_is_shown(cli, block):
    for example in block.split("$ treebuilder ")[1:]:
        command, _, shown = example.partition("\n")
        run = cli(*shlex.split(command))
        assert run.status == 0
        assert run.out == shown if shown else run.out


def test_the_python_example_runs():
    [example] = blocks(PAGES[0], "python")
    exec(example, {})
    assert treebuilder.load("serai.json").worst == 5


def true_games(tree):
    nodes = (each for each in tree.root.walk() if not each[1].probe)
    return {node.guess: [*(guess for guess, _ in turns), node.guess] for turns, node in nodes}


def test_the_python_walker_plays_every_answer(serai):
    names = {}
    exec(blocks(FORMATS, "python")[0], names)
    games = {**true_games(serai), "kazoo": None}
    assert {answer: names["play"](names["tree"], answer) for answer in games} == games
    cases = re.findall(
        r"^\| (\w{5}) \| (\w{5}) \| ([BYG]{5}) \|$", FORMATS.read_text("utf-8"), re.M
    )
    assert len(cases) == 6
    assert all(names["score"](g, a) == treebuilder.score(g, a) == tiles for g, a, tiles in cases)


@pytest.mark.skipif(not shutil.which("node"), reason="no Node on PATH")
def test_the_javascript_walker_plays_every_answer(serai, write):
    games = {**true_games(serai), "kazoo": None}
    driver = f"console.log(JSON.stringify({list(games)}.map((answer) => play(tree, answer))));"
    script = write(blocks(FORMATS, "js")[0] + driver, "walker.mjs")
    printed = subprocess.check_output(["node", script]).splitlines()[-1]
    assert orjson.loads(printed) == list(games.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
