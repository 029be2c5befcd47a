"""Lay a game out in memory for the kernels."""

import hashlib
import math

import numpy as np

from treebuilder.kernels import layout
from treebuilder.model.errors import InputError
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH, MAX_LETTERS, MAX_TABLE_BYTES, MAX_WORDS
from treebuilder.model.rules import MODES
from treebuilder.native.loader import Struct

POOL_BYTES = 96 << 20  # per thread; only what is used takes real memory


def code_points(words: list[str] | tuple[str, ...]) -> np.ndarray:
    """Return a row of code points for each word."""
    return np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), -1)


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Return zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def _keys(purpose: str, count: int) -> np.ndarray:
    """Return `count` random 128-bit keys, the same ones in every run."""
    return np.frombuffer(hashlib.shake_128(purpose.encode()).digest(16 * count), np.int64)


def _family_ids(letters: np.ndarray) -> np.ndarray:
    """Number the words that are alike but for one place, for each word and place."""
    count, length = letters.shape
    ids = np.empty((count, length), np.int32)
    for place in range(length):
        rest = np.ascontiguousarray(np.delete(letters, place, axis=1))
        _, alike = np.unique(rest.view(f"S{rest[0].nbytes}").ravel(), return_inverse=True)
        ids[:, place] = alike + place * count
    return ids


class Buffers:
    """The arrays of a game. `words` lists the guesses in lane order: the answers come first."""

    def __init__(self, game: Game, bounds_bytes: int) -> None:
        self.length, self.answer_count = game.rules.length, len(game.answers)
        self.words = list(game.answers.words)
        self.words += [word for word in game.guesses.words if word not in game.answers]
        self.win = 3**self.length - 1
        points = code_points(self.words)
        in_use = np.bincount(points.ravel()) > 0
        self.alphabet_size = int(in_use.sum())
        self.code_type = np.uint8 if max(self.win, self.alphabet_size) < 255 else np.uint16
        blocks = -(-len(self.words) // layout.LANES) | 1  # odd, to spread rows over the cache
        self.stride = blocks * layout.LANES
        self._check_limits()

        self.letters = (np.cumsum(in_use) - 1)[points].astype(self.code_type)
        letter_rows = aligned_zeros((self.length, self.stride), self.code_type)
        letter_rows[:, : len(self.words)] = self.letters.T
        self.table = aligned_zeros((self.answer_count, self.stride), self.code_type)
        pool = Struct(
            layout.Pool,
            table=self.table,
            stride=self.stride,
            lanes=len(self.words),
            sharp_lanes=len(self.words),
            letters=letter_rows,
            words=np.arange(self.stride, dtype=np.int32),
            keys=_keys("answers", self.answer_count),
            ceilings=np.full(blocks, self.win + 2, np.int32),
        )
        buckets = 1 << max(bounds_bytes // (8 * layout.BUCKET_LONGS), 1).bit_length() - 1
        self.game = Struct(
            layout.Shared,
            pool=pool,
            length=self.length,
            win=self.win,
            families=_family_ids(self.letters[: self.answer_count]),
            rule_keys=_keys("rules", self.alphabet_size * layout.RULES_PER_LETTER),
            left_keys=_keys("left", MAX_DEPTH + 1),
            mode_keys=_keys("modes", len(MODES)),
            style_keys=_keys("styles", 2 * (layout.MAX_WIDTH + 1)),
            buckets=aligned_zeros((buckets, layout.BUCKET_LONGS), np.int64),
            bucket_count=buckets,
        )

    def _check_limits(self) -> None:
        size = self.answer_count * self.stride * np.dtype(self.code_type).itemsize
        if size > MAX_TABLE_BYTES:
            raise InputError(
                f"{self.answer_count:,} answers by {len(self.words):,} guesses need a table of "
                f"{size / 2**30:.1f} GB, above the limit of {MAX_TABLE_BYTES >> 30} GB. "
                "Use shorter lists."
            )
        for what, count, limit in (
            ("words", len(self.words), MAX_WORDS),
            ("different letters", self.alphabet_size, MAX_LETTERS),
        ):
            if count > limit:
                raise InputError(f"The lists have {count:,} {what}, above the limit of {limit:,}.")

    def new_worker(self, stop: np.ndarray, pool_patience: int) -> Struct:
        arena = np.empty(POOL_BYTES + self._recursion_bytes(), np.uint8)
        return Struct(
            layout.Scratch,
            shared=self.game,
            stop=stop,
            top=arena,
            pool_limit=arena.ctypes.data + POOL_BYTES,
            pool_patience=pool_patience,
            tally=np.zeros(max(self.win + 1, 256), np.int32),
            family_tally=np.zeros(self.answer_count * self.length, np.int32),
        )

    def _recursion_bytes(self) -> int:
        """Return the most that the recursion can reserve, pools aside."""
        answers, levels = self.answer_count, MAX_DEPTH + 2
        per_level = 16 * self.stride + 32 * answers + (48 << 10)
        # The groups that one level sets aside never reach the next, so all levels together
        # hold no more than this many, each with its own list of rules.
        groups = answers // 3 + 2 * levels
        tile = (2 * answers + 4) * layout.LANES * 2 + 8 * answers
        return levels * per_level + groups * (256 + 8 * self.length * levels) + tile
