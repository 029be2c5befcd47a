import jsonschema
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treebuilder
from tests.formats.test_round_trips import written
from treebuilder.formats import recognising
from treebuilder.model.files import DATA

VALIDATOR = jsonschema.Draft202012Validator(orjson.loads((DATA / "tree.schema.json").read_bytes()))
NUMBERS = [-1, 0, 1, 6.0, 6.5, 100, 101, 2**31, True, "6", [], {}]


@pytest.fixture(scope="module")
def document():
    weights = {"élève": 3, "belle": 2, "perte": 1, "reste": 1, "fetes": 9}
    game = {"weights": weights, "guesses": ["xxxix", "zzzzz"], "same_tile": "éè=e", "ban": "zzzzz"}
    return written(treebuilder.build("belle", rows=2, cover=True, **game), "json")


def figures(value, path=()):
    """Yield the path to each number and flag."""
    if isinstance(value, dict):
        for key, child in value.items():
            yield from figures(child, (*path, key))
    elif isinstance(value, int | float):
        yield path


@settings(max_examples=600)
@given(st.data(), st.sampled_from(NUMBERS))
def test_the_schema_and_the_reader_accept_the_same_figures(document, data, value):
    changed = parent = orjson.loads(document)
    assert VALIDATOR.is_valid(changed)
    *path, key = data.draw(st.sampled_from(list(figures(changed))))
    for step in path:
        parent = parent[step]
    parent[key] = value
    try:
        is_read = bool(recognising.parse(orjson.dumps(changed).decode()))
    except treebuilder.InputError as error:
        is_read = "is not a word of" in str(error)  # a schema cannot hold words to `rules.length`
    assert is_read == VALIDATOR.is_valid(changed)
