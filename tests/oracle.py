"""Brute force, written from the rules alone. It shares no code with the package."""

from collections import Counter
from functools import cache
from math import inf


@cache
def feedback(guess, answer):
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    tiles = []
    for g, a in zip(guess, answer, strict=True):
        tiles.append("G" if g == a else "Y" if spare[g] > 0 else "B")
        spare[g] -= g != a
    return "".join(tiles)


@cache
def is_legal(word, mode, guess, tiles):
    if mode == "strict":
        return feedback(guess, word) == tiles
    owed = Counter(letter for letter, tile in zip(guess, tiles, strict=True) if tile != "B")
    greens = all(w == g for w, g, tile in zip(word, guess, tiles, strict=True) if tile == "G")
    return mode == "normal" or (greens and not owed - Counter(word))


def split(guess, candidates):
    groups = {}
    for answer in candidates:
        if answer != guess:
            groups.setdefault(feedback(guess, answer), []).append(answer)
    return groups


class Oracle:
    """Tries every legal guess in every position. Totals are `inf` where no tree exists."""

    def __init__(self, answers, guesses, mode="normal"):
        self.answers, self.mode = tuple(sorted(answers)), mode
        self.guesses = tuple(sorted({*answers, *guesses}))
        self.least, self.still_legal = cache(self._least), cache(self._still_legal)

    def _least(self, candidates, legal, left, opening=()):
        if left == 0:
            return inf
        if len(candidates) <= min(left, 2) and not opening:
            return 2 * len(candidates) - 1  # guess one, then the other
        best = inf
        for guess in opening[:1] or legal:
            groups = split(guess, candidates)
            if list(candidates) in groups.values() and not opening:
                continue  # it learns nothing, and only costs a turn
            total = len(candidates)
            for tiles, group in groups.items():
                if total < best:
                    after = self.still_legal(legal, guess, tiles)
                    total += self.least(tuple(group), after, left - 1, opening[1:])
            best = min(best, total)
        return best

    def _still_legal(self, legal, guess, tiles):
        if self.mode == "normal":
            return legal
        return tuple(word for word in legal if is_legal(word, self.mode, guess, tiles))

    def total(self, opening, limit):
        return self.least(self.answers, self.guesses, limit, tuple(opening))

    def best(self, opening, limit, minimize="average"):
        """Return the total and the worst case of the best tree, or None."""
        trees = [(self.total(opening, worst), worst) for worst in range(1, limit + 1)]
        trees = [tree for tree in trees if tree[0] < inf]
        return min(trees, key=lambda tree: tree[minimize == "worst"], default=None)
