import os
import shutil

import pytest

from tests import oracle

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH or in $CHROMIUM")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(chromium, tmp_path):
    """Open a tree's page from a file, offline, on a small phone."""
    context = chromium.new_context(viewport=PHONE, has_touch=True, offline=True)
    page, problems = context.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or problems.append(r))

    def show(tree, first=None, **options):
        tree.save(tmp_path / "page.html", **options)
        if first:
            page.add_init_script(first)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert problems == []
    context.close()


def suggestion(page):
    return page.text_content("#entry").lower()


def enter(page, feedback, word=None):
    if word:
        page.fill("#played", word)
    page.focus("#entry")
    page.keyboard.type(feedback)
    page.keyboard.press("Enter")


def rows(page):
    return [each.lower() for each in page.locator("#board .row:not(#entry)").all_text_contents()]


def play(page, answer):
    """Follow the advice with true colours, and return the last status."""
    while (status := page.text_content("#status")).startswith("Guess"):
        enter(page, oracle.feedback(suggestion(page), answer))
    return status
