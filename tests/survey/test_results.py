"""Results for pairs. The released search for them could store a false bound."""

import shutil

import orjson
import pytest

from tests.conftest import PROJECT

# Written by a release, with the command below. Its bound on FUZZY hides FUZZY TRAMP.
RELEASED = PROJECT / "tests/fixtures/pair-results-v1.jsonl"
COMMAND = "openers fuzzy puppy tempo tramp bumpy --by optimal --sequence 2 --top 2 --json"
SEARCHED_AGAIN = "from a search that could miss a pair"


@pytest.fixture
def results(tmp_path):
    return shutil.copy(RELEASED, tmp_path / "results.jsonl")


def test_released_lines_are_kept_and_searched_again(cli, results):
    run = cli(*COMMAND.split(), "--results", results)
    assert [(each["words"], each["score"]) for each in run.json] == [
        (["tramp", "bumpy"], 9509),
        (["fuzzy", "tramp"], 9535),
    ]
    assert f"has 5 results {SEARCHED_AGAIN}" in run.err
    assert results.read_bytes().startswith(RELEASED.read_bytes())
    assert len(results.read_bytes().splitlines()) == 11


def test_marked_lines_resume_and_only_the_others_are_searched_again(cli, results):
    header, *lines = map(orjson.loads, RELEASED.read_bytes().splitlines())
    invented = {"word": "fuzzy", "at_least": 8002, "seconds": {"puppy": 8000, "tempo": 8001}}
    unmarked = {"word": "puppy", "at_least": 7001, "seconds": {"tempo": 7000}}
    marked = [each | {"revision": 2} for each in lines if each["word"] not in ("fuzzy", "puppy")]
    documents = [header, *marked, invented | {"revision": 2}, unmarked]
    results.write_bytes(b"".join(orjson.dumps(each) + b"\n" for each in documents))
    first, second = (cli(*COMMAND.split(), "--results", results) for _ in range(2))
    assert [each["score"] for each in first.json] == [8000, 8001]
    assert f"has 1 result {SEARCHED_AGAIN}" in first.err
    assert (second.json, second.err) == (first.json, "")
