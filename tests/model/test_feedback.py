import pytest
from hypothesis import given
from hypothesis import strategies as st

import treebuilder
from tests import oracle
from treebuilder.check.scoring import Referee
from treebuilder.model.feedback import parse_feedback
from treebuilder.model.rules import Rules

CASES = [
    ("error", "elder", "GBBBG"),
    ("sease", "essay", "YYYYB"),
    ("added", "dread", "YYBYG"),
    ("geese", "those", "BBBGG"),
    ("india", "mania", "BYBGG"),
    ("adapt", "admit", "GGBBG"),
]
words = st.text("abc", min_size=5, max_size=5)


@pytest.mark.parametrize(("guess", "answer", "tiles"), CASES)
def test_known_feedback(guess, answer, tiles):
    assert treebuilder.score(guess.upper(), answer) == oracle.feedback(guess, answer) == tiles


@given(words, words)
def test_the_independent_scorers_agree(guess, answer):
    expected = oracle.feedback(guess, answer)
    assert treebuilder.score(guess, answer) == Referee(Rules(5)).feedback(guess, answer) == expected


@given(st.permutations("abcdef").map(lambda each: "".join(each[:5])) | words, st.lists(words))
def test_the_verifier_groups_words_as_the_oracle_does(guess, answers):
    """A guess without a repeated letter is scored in a quicker way."""
    groups = Referee(Rules(5)).groups(guess, answers)
    assert {key: tuple(each) for key, each in groups.items()} == oracle.split(guess, tuple(answers))


@given(words, words, words, st.sampled_from(["normal", "hard", "strict"]))
def test_the_verifier_knows_the_modes(guess, answer, word, mode):
    turn = (guess, oracle.feedback(guess, answer))
    assert (Referee(Rules(5, mode)).breach(word, (turn,)) is None) == oracle.is_legal(
        word, mode, *turn
    )


@pytest.mark.parametrize(
    ("mode", "turn", "word", "legal"),
    [
        ("hard", ("cacti", "GGYYB"), "caput", False),
        ("hard", ("alley", "BYYBB"), "slows", False),
        ("hard", ("tarse", "BGBBY"), "pagle", True),
        ("strict", ("tarse", "BGBBY"), "pagle", False),
    ],
)
def test_known_legality(mode, turn, word, legal):
    assert Rules(5, mode).allows(word, [turn]) == legal


@pytest.mark.parametrize(
    "text", ["BYGBB", "bygbb", "01200", "⬛🟨🟩⬛️⬛", "⬜🟦🟧⬜⬜", "b y g b b"]
)
def test_the_ways_of_typing_feedback(text):
    assert parse_feedback(text, 5) == "BYGBB"


def test_words_of_two_lengths_cannot_be_scored():
    with pytest.raises(treebuilder.InputError, match="differ in length"):
        treebuilder.score("four", "three")
