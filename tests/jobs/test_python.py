"""The Python interface, as an analyst or a bot's author meets it."""

import time

import pandas
import pytest

import treebuilder
from tests.cli.test_rankings import WORDS


def first_that_fits(rows):
    return next(w for w in sorted(WORDS) if all(treebuilder.score(g, w) == f for g, f in rows))


def test_records_make_data_frames():
    for records, column in [
        (treebuilder.openers(by="entropy", top=5, answers=WORDS), "rank"),
        (treebuilder.openers(by="optimal", sequence=2, answers=WORDS), "words"),
        (treebuilder.compare("bills", weights=dict.fromkeys(WORDS, 2)), "expected"),
        (treebuilder.review("bills", "humid", answers=WORDS), "luck"),
        (treebuilder.advise(answers=WORDS).alternatives, "candidate"),
    ]:
        assert pandas.DataFrame(records)[column].count() == len(records) > 1


def test_a_traced_bot_is_a_tree_that_can_be_graded():
    tree = treebuilder.trace(first_that_fits, answers=WORDS)
    assert (tree.next_guess(["BGGGG"]), tree.proven, treebuilder.verify(tree).ok) == (
        "fills",
        False,
        True,
    )
    best = treebuilder.build("bills", answers=WORDS).total
    assert treebuilder.verify(tree, optimal=True).best_total == best < tree.total
    assert treebuilder.compare(tree)[-1].gap == tree.total - best


@pytest.mark.parametrize(
    ("bot", "mode", "message"),
    [
        (lambda rows: "bills", "normal", "never finishes"),
        (
            lambda rows: "zzzzz" if rows else "bills",
            "normal",
            "guess 2, after BILLS .*'zzzzz' is not among",
        ),
        (lambda rows: "khaki" if rows else "bills", "hard", "not legal in hard mode"),
        (lambda rows: None, "normal", "None is not a word"),
    ],
)
def test_a_faulty_bot_is_told_why(bot, mode, message):
    with pytest.raises(treebuilder.InputError, match=message):
        treebuilder.trace(bot, answers=WORDS, mode=mode)


@pytest.mark.parametrize(
    "call",
    [
        lambda tree: treebuilder.verify("tree.json"),
        lambda tree: treebuilder.load(tree),
        lambda tree: treebuilder.build(5),
        lambda tree: treebuilder.build(time_limit="1"),
        lambda tree: treebuilder.build(rows=1.5),
        lambda tree: treebuilder.build(keep=3),
        lambda tree: treebuilder.build(answers=7),
        lambda tree: treebuilder.build(ban=7),
        lambda tree: treebuilder.advise(7),
        lambda tree: treebuilder.trace(tree),
        lambda tree: treebuilder.openers(by="luck"),
        lambda tree: treebuilder.openers(top="5"),
        lambda tree: treebuilder.compare(7),
        lambda tree: treebuilder.review(),
        lambda tree: treebuilder.backtest(every=0),
        lambda tree: tree.save(None),
        lambda tree: tree.save("t.pdf", font_size="9"),
        lambda tree: tree.next_guess(7),
    ],
)
def test_a_wrong_argument_is_an_input_error(serai, call):
    with pytest.raises(treebuilder.InputError):
        call(serai)


def test_a_notebook_shows_figures_and_keeps_words_as_text(awkward):
    shown = awkward._repr_html_()
    assert f"Total {awkward.total}" in shown
    assert "<img" in shown
    failed = treebuilder.verify(awkward, max_guesses=1)._repr_html_()
    assert "&lt;/script&gt;" in failed
    assert "</script>" not in shown + failed


def test_a_slow_call_shows_a_bar_only_if_asked(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # rich then takes any stream for a terminal
    monkeypatch.setenv("TERM", "xterm")

    def trace(is_done, **options):
        shown = []

        def slow_bot(turns):
            while not is_done("".join(shown), len(shown)):
                time.sleep(0.1)
                shown.append(capsys.readouterr().err)
            return WORDS[0]

        treebuilder.trace(slow_bot, answers=WORDS[:1], **options)
        return "".join(shown)

    assert trace(lambda _, looks: looks > 10) == ""
    assert "Tracing" in trace(lambda text, looks: "Tracing" in text or looks > 300, progress=True)
