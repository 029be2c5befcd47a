"""The verifier's own scorer and mode checks, so that a mistake in the search's cannot hide."""

from treebuilder.model.feedback import Turns
from treebuilder.model.rules import Rules


class Referee:
    def __init__(self, rules: Rules) -> None:
        self.mode, self._tile_of = rules.mode, dict(rules.same_tile)

    def tiles(self, word: str) -> str:
        return "".join(self._tile_of.get(each, each) for each in word) if self._tile_of else word

    def feedback(self, guess: str, answer: str) -> str:
        guess, answer = self.tiles(guess), self.tiles(answer)
        tiles = ["B"] * len(guess)
        spare = list(answer)
        for place, letter in enumerate(guess):
            if letter == answer[place]:
                tiles[place], spare[place] = "G", ""
        for place, letter in enumerate(guess):
            if letter in spare and tiles[place] == "B":
                tiles[place], spare[spare.index(letter)] = "Y", ""
        return "".join(tiles)

    def groups(self, guess: str, words: list[str]) -> dict[str, list[str]]:
        """Return the words that give each feedback, but for the guess itself."""
        groups: dict[str, list[str]] = {}
        # Without a repeated letter in the guess, no two of its tiles compete for a letter.
        is_plain = len(set(guess)) == len(guess) and not self._tile_of
        for word in words:
            if word == guess:
                continue
            if is_plain:
                feedback = ""
                for place, letter in enumerate(guess):
                    feedback += "B" if letter not in word else "G" if word[place] == letter else "Y"
            else:
                feedback = self.feedback(guess, word)
            groups.setdefault(feedback, []).append(word)
        return groups

    def breach(self, guess: str, turns: Turns) -> str | None:
        """Say how a guess breaks the mode, if it does."""
        for played, feedback in turns if self.mode != "normal" else ():
            if self.mode == "strict" and self.feedback(played, guess) != feedback:
                return f"{guess} does not fit {played} {feedback}"
            letters = self.tiles(guess)
            unused = list(letters)
            for place, (letter, tile) in enumerate(zip(self.tiles(played), feedback, strict=True)):
                if tile == "G" and letters[place] != letter:
                    return f"{guess} does not keep the green {letter} of {played}"
                if tile != "B":
                    if letter not in unused:
                        return f"{guess} lacks a {letter} that {played} showed"
                    unused.remove(letter)
        return None
