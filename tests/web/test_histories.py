"""The page and `--history` read the same files, so one table tests both."""

import pytest

from tests.conftest import CASES, PROJECT, needs_node
from tests.web.conftest import run_in_node
from treebuilder.model.errors import InputError
from treebuilder.reading.dates import FIRST_DAY
from treebuilder.reading.history import read_history
from treebuilder.words.lists import DAILY_GUESSES, bundled

MOTOR = "1958 motor"
BOTH = "1945 clank, 1958 motor"
RECORD = (
    "bible, 1989 abuse, 1990 array, 1991 brick, 1992 chess, 1993 hound, 1994 claim, 1995 comic, "
    "1996 arena, 1997 bigot, 1998 color, 1999 abort"
)
READ = {
    "2026-10-16,clank\n2026-10-29,motor": BOTH,
    "MOTOR #1958 10/29/26": MOTOR,
    "CLANK #1945 10/16/26\r\nMOTOR* #1958 10/29/26\r\n": BOTH,
    "Wordle answer for October 29, 2026 (#1958): MOTOR": MOTOR,
    "Oct 16, 2026  CLANK\nThursday, 29 October 2026  MOTOR": BOTH,
    "16-Oct-26\tclank\n29-Oct-26\tmotor": BOTH,
    "2026/10/16 clank\n2026/10/29 motor": BOTH,
    "20261016 clank\n20261029 motor": BOTH,
    "1945 clank\n1958 motor": BOTH,
    "#1,945 clank\n#1,958 motor": BOTH,
    "#1,945\tclank\n#1,958\tmotor": BOTH,
    "16.10.2026;clank\n01.11.2026;motor": "1945 clank, 1961 motor",
    "10/16/26 clank\n11/10/26 motor": "1945 clank, 1970 motor",
    "MOTOR #1970 11/10/26": "1970 motor",
    "MOTOR #1958 2026-10-30": MOTOR,
    "2026-10-16 march\n2026-10-29 share": "1945 march, 1958 share",
    "2026-10-16 motor\n2026-10-29 motor": "1945 motor, 1958 motor",
    "clank\nmotor\n": "clank, motor",
    "1. clank\n2. motor": "clank, motor",
    "date,word\n2026-10-29 00:00:00,motor": MOTOR,
    "Puzzle;Answer\n1945;Clank\n1958;Motor": BOTH,
    "id,answer\n1945,clank\n1958,motor": "clank, motor",
    '{"id": 87, "solution": "clank", "print_date": "2026-10-16"}\n'
    '{"id": 412, "solution": "motor", "print_date": "2026-10-29"}': BOTH,
    '[\n {\n  "date": "2026-10-29",\n  "word": "MOTOR"\n }\n]': MOTOR,
    '{"2026-10-16": "clank", "2026-10-29": "motor"}': BOTH,
    '{"clank": {"puzzle": 1945}, "motor": {"puzzle": 1958}}': BOTH,
    "Oct 16 2026 Day 1945 CLANK\nOct 29 2026 Day 1958 MOTOR": BOTH,
    '["clank", "motor"]': "clank, motor",
    "date,puzzle,answer,guesses,cost\n,,clank,,\n11/10/26,1970,motor,serai motor,0.00": (
        "clank, 1970 motor"
    ),
    (CASES / "record-gnumeric.csv").read_text(): RECORD,
    (CASES / "record-month-first.csv").read_text(): RECORD,
    (PROJECT / "tests/fixtures/page-record-v1.csv").read_text(): (
        "bible, comic, 1989 abuse, 1990 array, 1991 brick, 1992 hound, 1993 claim"
    ),
}
# The command refuses such a file. The page leaves out the last line, and says why.
REFUSED = {
    "11/10/26 motor": "ambiguous",
    "10/16/26 clank\n29/10/26 motor": "unread",
    "2026-10-16 clank\n2026-02-30 motor": "unread",
    "clank\nmotor\nbumpi": "unread",
    "2026-10-16 clank\n2062-10-29 motor": "untimely",
    "2026-10-16 clank\n2021-06-18 motor": "untimely",
    "2026-10-29 clank\n2026-10-29 motor": "clash",
    "2026-10-16 clank\n2026-10-29 motor\nShare": "heading",
}


def by_the_command(path):
    days = read_history(path, bundled(DAILY_GUESSES, "guesses"))
    return {f"{(day - FIRST_DAY).days} {word}" if day else word for day, word in days}


def by_the_page(daily, text):
    read = run_in_node(daily, "return recordWithText([], given, 2000);", text)
    days = (f"{each['puzzle'] or ''} {each['answer']}" for each in read["record"] if each["answer"])
    return set(map(str.strip, days)), [line.get("problem") for line in read["lines"]]


@pytest.mark.parametrize("text", READ, ids=lambda text: text[:40])
def test_the_command_reads(write, text):
    assert by_the_command(write(text)) == set(READ[text].split(", "))


@needs_node
@pytest.mark.parametrize("text", READ, ids=lambda text: text[:40])
def test_the_page_reads(daily, text):
    days, problems = by_the_page(daily, text)
    assert (days, set(problems)) == (set(READ[text].split(", ")), {None})


@pytest.mark.parametrize("text", REFUSED)
def test_the_command_refuses(write, text):
    with pytest.raises(InputError):
        by_the_command(write(text))


@needs_node
@pytest.mark.parametrize("text", REFUSED)
def test_the_page_leaves_out(daily, text):
    assert by_the_page(daily, text)[1] == [None] * text.count("\n") + [REFUSED[text]]


@needs_node
@pytest.mark.parametrize(
    ("text", "days", "left_out"),
    [
        ("Today\nMOTOR #1958\nMarch\nMarch 2026\nCLANK #1945\nShare\nPRINT", BOTH, 5),
        ("today\nmotor\nMARCH\nclank\nEmail", "clank, motor", 3),
        ("Today, March, Share\nTODAY'S ANSWER\nDaily Games", "", 3),
        ("Wordle hints for October 16, 2026\nWordle today #1958: MOTOR", MOTOR, 1),
        ("1945a clank\n1945b motor", "1945 clank", 1),
        ("Wordle answer, October 29, 2026: MOTOR", MOTOR, 0),
        ("Motor\nClank", "clank, motor", 0),
        ("Motor, CLANK;march\r\n\r\n", "clank, march, motor", 0),
        ("Today's Wordle (Thu 29 Oct), #1,958: MOTOR\nWordle 1,958 3/6", MOTOR, 1),
        ("date,answer,guesses\n2026-10-29,,crane\n2026-10-29,crane\n2026-10-29,motor", MOTOR, 1),
    ],
)
def test_the_page_picks_the_answers_out_of_a_paste(daily, text, days, left_out):
    read, problems = by_the_page(daily, text)
    assert (read, sum(map(bool, problems))) == (set(days.split(", ")) - {""}, left_out)
