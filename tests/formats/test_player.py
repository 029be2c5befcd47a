"""The HTML player, in headless Chromium."""

import os
import shutil

import pytest

from tests import oracle
from treebuilder.model.spelling import display

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH or in $CHROMIUM")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_player(browser, tmp_path):
    context = browser.new_context(
        viewport={"width": 360, "height": 700}, has_touch=True, offline=True
    )
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request))

    def show(tree):
        tree.save(tmp_path / "player.html")
        page.goto((tmp_path / "player.html").as_uri())
        return page

    yield show
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert problems == []
    context.close()


def play(page, answer):
    """Type the true feedback until the game ends, and return each status line."""
    statuses = []
    while page.locator("#entry").count():
        page.keyboard.type(oracle.feedback(page.text_content("#entry").lower(), answer))
        page.keyboard.press("Enter")
        statuses.append(page.text_content("#status"))
    return statuses


def test_games_by_keyboard(open_player, serai):
    page = open_player(serai)
    for turns, node in list(serai.root.walk())[::400]:
        if not node.probe:
            assert play(page, node.guess)[-1] == f"Solved in {len(turns) + 1} guesses."
            page.click("#restart")
    assert "No word in this tree fits" in play(page, "kazoo")[-1]


def test_tapping_and_undo(open_player, serai):
    page = open_player(serai)
    for place in (0, 0, 3):
        page.locator("#entry button").nth(place).tap()
    page.tap("#enter")
    assert page.text_content("#entry").lower() == serai.next_guess(["GBBYB"])
    assert page.text_content("#left-count") == "51 answers left"
    assert "SNACK" in page.text_content("#left-words")
    page.tap("#undo")
    assert page.text_content("#entry") == "SERAI"
    assert page.locator("#entry button").first.get_attribute("aria-label") == "S, green"


def test_looking_up_and_browsing(open_player, serai):
    page = open_player(serai)
    page.click("#lookup > summary")
    page.locator("#word").press_sequentially("buggy")
    assert page.locator("#path .row").all_text_contents()[-1] == "BUGGY"
    page.click("#browse > summary")
    page.locator("#branches summary").nth(1).click()
    playwright.expect(page.locator("#branches summary").nth(2)).to_contain_text("(26)")


def test_it_says_when_it_enters_the_cover(open_player, covered):
    statuses = play(open_player(covered), "kazoo")
    assert any("cover branch" in status for status in statuses)
    assert statuses[-1].startswith("Solved")


def test_words_stay_text(open_player, awkward):
    page = open_player(awkward)
    assert sorted(page.text_content("#left-words").split()) == sorted(
        map(display, awkward.answers())
    )
    assert play(page, "</script>")[-1].startswith("Solved")
