"""`next --try`, and where two trees part."""

import random
from collections import Counter

import pytest

import treebuilder
from tests import oracle
from tests.conftest import ORIGINAL
from tests.games import random_words
from treebuilder.solve import live


@pytest.mark.parametrize("seed", range(12))
def test_each_tried_word_has_the_price_and_groups_of_brute_force(seed):
    rng, mode, limit = random.Random(seed), ["normal", "hard", "strict"][seed % 3], 1 + seed % 4
    guesses = random_words(rng, 24, 3, "abcd")
    answers, first = guesses[:16], guesses[-1]
    weights = {word: rng.randint(1, 9) for word in answers} if seed > 5 else None
    brute = oracle.Oracle(answers, guesses, mode, weights, forgiving=True)
    feedback, candidates = max(oracle.split(first, brute.answers).items(), key=lambda g: len(g[1]))
    legal = brute.still_legal(brute.playable, first, feedback)
    game = {"answers": answers, "guesses": guesses, "weights": weights, "mode": mode}
    advice = treebuilder.advise(
        [(first, feedback)],
        try_=sorted(legal),
        max_guesses=limit,
        time_limit=seed % 2 * 60 or None,
        **game,
    )
    assert [each.word for each in advice.tried] == sorted(legal)
    for each in advice.tried:
        late, total = divmod(brute.least(candidates, legal, limit - 1, (each.word,)), oracle.LATE)
        weight = brute.weight(candidates)
        assert (each.expected, each.risk, each.proven) == (total / weight, late / weight, True)
        assert each.groups == Counter(oracle.feedback(each.word, word) for word in candidates)


def test_next_shows_the_word_beside_the_best_and_refuses_an_illegal_one(cli):
    run = cli("next", "catch=BGGGG", "--try", "MATCH", "--json", *ORIGINAL)
    assert run.json["tried"][0]["groups"] == {"BGGGG": 5, "GGGGG": 1}
    assert "against" in cli("next", "catch=BGGGG", "--try", "match").out
    run = cli("next", "catch=BGGGG", "--try", "blimp", "--mode", "hard")
    assert (run.status, "BLIMP is not legal in hard mode" in run.err) == (2, True)


def test_a_price_that_is_cut_short_says_so():
    [tried] = treebuilder.advise(try_="qajaq", time_limit=0.01, top=1).tried
    assert not tried.proven


def test_a_tried_word_is_advised_if_it_beats_the_best_that_was_found_in_time(monkeypatch):
    def cut_short(engine, position, *_):
        poor, _ = live.price_of(engine, position, engine.index["match"], None)
        return live.Standings([poor], proven=False, complete=False)

    monkeypatch.setattr(live, "best_guesses", cut_short)
    advice = treebuilder.advise(["catch=BGGGG"], try_=["blimp", "match"], words="original")
    assert [each.word for each in advice.alternatives] == ["blimp", "match"]
    assert (advice.guess, advice.total, advice.proven) == ("blimp", 13, False)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_the_differences_are_where_trees_part_and_add_up(cli, tmp_path, is_weighted):
    words = random_words(random.Random(2), 120, 4, "abcdef")
    game = {"weights": {word: 1 + n for n, word in enumerate(words)}} if is_weighted else {}
    best, greedy = (
        treebuilder.build(words[0], answers=words, strategy=strategy, **game)
        for strategy in ("optimal", "letter-frequency")
    )
    *_, first, second = treebuilder.compare(best, greedy)
    costs = [each.cost for each in second.differences]
    assert first.differences is None and sum(costs) == second.gap > 0
    assert costs == sorted(costs, reverse=True)
    for each in second.differences:
        path = [feedback for _, feedback in each.path]
        assert each.guess == greedy.next_guess(path) != best.next_guess(path) == each.other
        assert each.answers == len(best.rules.fitting(words, each.path))
    best.save(a := tmp_path / "a.json")
    greedy.save(b := tmp_path / "b.json")
    assert "=".join(second.differences[0].path[0]).upper() in cli("compare", a, b).out
    assert "play every answer alike" in cli("compare", a, a).out
