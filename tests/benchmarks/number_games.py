"""Write the lists of two number games: python -m tests.benchmarks.number_games FOLDER"""

import sys
from fractions import Fraction
from itertools import product
from pathlib import Path


def primel():
    return [str(n) for n in range(10_000, 100_000) if all(n % d for d in range(2, int(n**0.5) + 1))]


def value(numbers, signs):
    terms = [Fraction(numbers[0])]
    for sign, number in zip(signs, numbers[1:], strict=True):
        if sign in "+-":
            terms.append(Fraction(number if sign == "+" else -number))
        else:
            terms[-1] *= number if sign == "*" else Fraction(1, number)
    return sum(terms)


def nerdle():
    """Eight characters, with no zero or sign in front of a number on the left."""
    for count in (2, 3):
        for digits in product(range(1, 5), repeat=count):
            if sum(digits) + count > 7:
                continue
            numbers = product(*(range(10 ** (n - 1), 10**n) for n in digits))
            for each, signs in product(numbers, product("+-*/", repeat=count - 1)):
                result = value(each, signs)
                line = "".join(f"{n}{sign}" for n, sign in zip(each, (*signs, "="), strict=True))
                if result.denominator == 1 and result >= 0 and len(f"{line}{result}") == 8:
                    yield f"{line}{result}"


if __name__ == "__main__":
    for game in (primel, nerdle):
        Path(sys.argv[1], f"{game.__name__}.txt").write_text("\n".join([*game(), ""]))
