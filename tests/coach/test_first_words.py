import pytest

import treebuilder
from treebuilder.coach.first_words import QUESTIONS, prove, proven_first_words, unproven
from treebuilder.solve.contests import SharedContest
from treebuilder.words.games import load_game
from treebuilder.words.lists import BUNDLED


def test_every_bundled_game_has_its_first_words():
    assert list(unproven()) == []


@pytest.mark.parametrize(
    "change",
    [{"ban": "zonal"}, {"familiar": True}, {"max_guesses": 5}, {"date": "2026-11-01"}],
)
def test_they_are_claimed_for_no_other_game(change):
    assert proven_first_words(load_game({}), 6)
    assert not proven_first_words(load_game(change), 6)


def test_advice_before_the_first_turn_has_the_published_totals():
    advice = treebuilder.advise(words="original", top=3)
    assert advice.proven
    assert [(each.word, each.total) for each in advice.alternatives] == [
        ("salet", 7920),
        ("reast", 7923),
        ("trace", 7926),
    ]


def test_a_short_ranking_takes_its_everyday_word_from_the_bundled_ones(monkeypatch):
    whole = treebuilder.advise()
    monkeypatch.delattr(SharedContest, "hold")  # a search of every first word would need it
    short = treebuilder.advise(top=1)
    assert short.alternatives == whole.alternatives[:1]
    assert short.everyday == whole.everyday in whole.alternatives[1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mode", "limit", "places"),
    [
        pytest.param(
            name,
            *question,
            marks=[]
            if (name, question[0]) == (BUNDLED[-1], "normal")
            else [pytest.mark.exhaustive],
        )
        for name in BUNDLED
        for question in QUESTIONS
    ],
)
def test_the_proof_is_repeated(name, mode, limit, places):
    bundled = proven_first_words(load_game({"words": name, "mode": mode}), limit)
    assert prove(name, mode, limit, places) == bundled
