"""Make numbers into a list's weights."""

from treebuilder.model.errors import InputError, warn
from treebuilder.model.limits import MAX_FORGIVEN_WEIGHT, MAX_WEIGHT
from treebuilder.model.spelling import quoted
from treebuilder.model.word_list import WordList, scaled
from treebuilder.reading.grid import some_of
from treebuilder.reading.weights import Numbers


def only_allowed(numbers: Numbers, allowed: WordList) -> Numbers:
    """Leave out the words that a game would refuse, as a corpus has names and foreign words."""
    refused = [quoted(word) for word in numbers.of if word not in allowed]
    if len(refused) == len(numbers.of):
        raise InputError(f"{numbers.source}: none of its words is a guess in {allowed.source}.")
    if refused:
        warn(
            f"{numbers.source}: left out {len(refused):,} of its words, which {allowed.source} "
            f"does not allow: {some_of(refused, 5)}."
        )
    return numbers._replace(of={word: n for word, n in numbers.of.items() if word in allowed})


def weigh(numbers: Numbers, answers: WordList | None = None) -> WordList:
    """Return the answers, or else the numbers' own words, with weights."""
    least = min(filter(None, numbers.of.values()), default=0)
    weights = (
        {word: numbers.of.get(word, least) for word in answers.words} if answers else numbers.of
    )
    if lacking := sum(word not in numbers.of for word in weights):
        warn(f"%s lacks {lacking:,} of the answers. They get its smallest weight.", numbers.source)
    weights = {word: weight for word, weight in weights.items() if weight}
    if not weights:
        raise InputError(f"{numbers.source}: every answer has a weight of zero.")
    source = answers.source if answers else numbers.source
    if sum(weights.values()) <= MAX_WEIGHT and all(each % 1 == 0 for each in weights.values()):
        return WordList.weighted({word: int(each) for word, each in weights.items()}, source)
    return WordList.weighted(scaled(weights, MAX_FORGIVEN_WEIGHT), source)


def forgivable(answers: WordList) -> WordList:
    """Return the list with weights that are small enough to count late answers by."""
    if answers.total_weight <= MAX_FORGIVEN_WEIGHT:
        return answers
    warn(f"To count losses, the weights are rounded to a sum of about {MAX_FORGIVEN_WEIGHT:,}.")
    return WordList.weighted(scaled(answers.weight_of, MAX_FORGIVEN_WEIGHT), answers.source)
