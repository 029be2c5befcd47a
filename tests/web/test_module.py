"""The ES module, in Node, against Python."""

import gzip
import random
import subprocess
from itertools import pairwise

import orjson
import pytest

import treebuilder
from tests import oracle
from tests.conftest import needs_node
from tests.games import random_words
from treebuilder.model.rules import Rules

pytestmark = needs_node
RULES, MOST_CANDIDATES = Rules(5), 300
KEYS = ["guess", "candidates", "total", "weighted_total", "proven"]


@pytest.fixture
def node(tmp_path, write):
    def evaluate(tree, expression):
        tree.save(tmp_path / "solver.mjs")
        script = f"""import {{ score, nextGuess, advise }} from "./solver.mjs";
            console.log(JSON.stringify(await ({expression})));"""
        return orjson.loads(subprocess.check_output(["node", write(script, "ask.mjs")]))

    return evaluate


def seeded_positions(words, count, mode):
    rng = random.Random(mode)
    while count:
        answer, turns = rng.choice(words), []
        for _ in range(rng.choice([1, 1, 2, 3])):
            guess = rng.choice(words if mode == "normal" else RULES.fitting(words, turns))
            turns.append((guess, oracle.feedback(guess, answer)))
        is_quick = len(RULES.fitting(words, turns)) <= MOST_CANDIDATES
        if is_quick and all(guess != answer for guess, _ in turns):
            count -= 1
            yield turns


def assert_same_advice(node, tree, count, mode, **game):
    positions = list(seeded_positions(sorted(tree.answers()), count, mode))
    asked = f"{orjson.dumps(positions).decode()}.map((r) => advise(r, {{top: 1, mode: '{mode}'}}))"
    for turns, theirs in zip(positions, node(tree, f"Promise.all({asked})"), strict=True):
        ours = treebuilder.advise(turns, top=1, mode=mode, **game)
        assert [theirs.get(key) for key in KEYS] == [getattr(ours, key) for key in KEYS], turns


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_it_gives_the_guess_and_total_that_python_does(node, serai, daily, mode):
    assert_same_advice(node, serai, 50, mode)
    assert_same_advice(node, daily, 50, mode, words="daily")


@pytest.mark.parametrize(("length", "letters"), [(3, "αβγδεζηθ"), (7, "abcdeéf")])
def test_other_lengths_alphabets_and_shared_tiles(node, length, letters):
    words = random_words(random.Random(1), 150, length, letters)
    game = {"answers": words, "same_tile": ["é=e"] if "é" in letters else []}
    tree = treebuilder.build(words[0], **game)
    turns = [(words[0], tree.rules.score(words[0], words[1]))]
    theirs = node(tree, f"advise({orjson.dumps(turns).decode()})")
    ours = treebuilder.advise(turns, **game)
    assert (theirs["guess"], theirs["total"]) == (ours.guess, ours.total)
    pairs = list(pairwise(words))
    scores = node(tree, f"{orjson.dumps(pairs).decode()}.map((pair) => score(...pair))")
    assert scores == [tree.rules.score(*pair) for pair in pairs]


def test_it_walks_the_tree_and_is_small(node, serai, tmp_path):
    asked = "[nextGuess(), nextGuess(['BBYBB']), nextGuess(['GGGGB']), score('ERROR', 'elder')]"
    assert node(serai, asked) == ["serai", "count", None, "GBBBG"]
    assert len(gzip.compress((tmp_path / "solver.mjs").read_bytes())) <= 100_000


def test_bad_rows_are_refused_by_name(node, serai):
    rows = "[[['crane', 'GGGGB'], ['crane', 'BBBBB']], [['zzzzz', 'BBBBB']], [['crane', 'BB']]]"
    errors = node(serai, f"Promise.all({rows}.map((r) => advise(r).catch((e) => e.message)))")
    assert all(name in error for name, error in zip(["GGGGB", "zzzzz", "BB"], errors, strict=True))


def test_a_search_that_is_cut_short_says_so(node, serai):
    advice = node(serai, "advise([], { timeLimit: 0.05 })")
    assert (advice["proven"], advice["candidates"], len(advice["guess"])) == (False, 2315, 5)
