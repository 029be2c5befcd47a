"""Seeded damage to a file, for testing its reader."""

import random

SPLINTERS = [*b"{}[]\",:;#'\\ \t\r\n\x00\xff019BGY-", "İ", "\u0301", "null", "1e999", "[[", "22222"]


def mangled(data, seed):
    rng, data = random.Random(seed), bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 5, 40, len(data)])
        splinter = rng.choice(SPLINTERS)
        splinter = bytes([splinter]) if isinstance(splinter, int) else splinter.encode()
        data[start:end] = rng.choice([b"", splinter, splinter, 2 * data[start:end]])
    return bytes(data)
