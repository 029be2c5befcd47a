"""Which word the page suggests, in Node."""

import treebuilder
from tests import oracle
from tests.conftest import needs_node
from tests.web.conftest import run_in_node
from treebuilder.words.everyday import everyday_among
from treebuilder.words.lists import bundled

pytestmark = needs_node
CONSULT = """
const player = { opener: "serai", mode: "normal", banned: [], used: [] };
const ask = (turns, options) => advise(turns, { ...options, timeLimit: Infinity });
return Promise.all(given.map((turns) => consult(turns, player, ask)));"""


def test_an_everyday_word_is_suggested_just_where_it_is_nearly_best(daily):
    everyday, traded = everyday_among(bundled("nyt-2026-08", "guesses").words), 0
    positions = [
        [("serai", feedback)]
        for feedback, node in daily.root.next.items()
        if not node.cover and node.guess not in everyday and "G" in feedback
    ][:12]
    for turns, advice in zip(positions, run_in_node(daily, CONSULT, positions), strict=True):
        ranked = treebuilder.advise(turns, top=40, words="daily").alternatives
        near = [each.word for each in ranked if each.expected <= ranked[0].expected + 0.02]
        wanted = next((word for word in near if word in everyday), ranked[0].word)
        assert (advice["suggested"]["word"], advice["best"]["word"]) == (wanted, ranked[0].word)
        assert advice["best"] in advice["choices"]
        traded += wanted != ranked[0].word
    assert 0 < traded < len(positions)


def test_the_best_guesses_are_not_padded_with_odd_words(serai):
    turns = [(guess, oracle.feedback(guess, "bumpy")) for guess in ("serai", "lumpy")]
    last = [*turns, ("dumpy", "BGGGG")]
    for advice in run_in_node(serai, CONSULT, [turns, last]):
        assert len(advice["choices"]) < 5 or all(each["candidate"] for each in advice["choices"])
        assert "aahed" not in [each["word"] for each in advice["choices"]]


def test_a_refused_first_word_is_replaced_by_a_strong_one_without_a_search(serai):
    body = """const player = { opener: "serai", mode: "normal", banned: ["serai"], used: [] };
    return plannedWord([], candidatesAfter([], player.banned), player);"""
    assert treebuilder.build(run_in_node(serai, body), words="original").total < serai.total
