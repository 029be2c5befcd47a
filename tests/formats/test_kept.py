import pytest

import treebuilder
from tests.mangling import mangled
from treebuilder.formats.kept import read_kept
from treebuilder.words.games import load_game

KEPT = {("BBBBB",): "mould", ("BYBBB",): "olden"}
FORMS = [
    "BBBBB mould\nBYBBB olden\n",
    "\ufeffFeedback,Guess\r\nbbbbb,MOULD\r\n\r\nbybbb,OLDEN\r\n",
    "# mine\n⬛⬛⬛⬛⬛ -> mould\n⬜️🟨⬜️⬜️⬜️: olden",
    "My openings\n\nfeedback,word,note\nBBBBB,mould,easy one\nBYBBB,olden,",
    "mould\t00000\nolden\t01000",
    '{"BBBBB": "mould", "BYBBB": "olden"}',
    '{"guess": "serai", "next": {"BBBBB": {"guess": "mould"}, "BYBBB": {"guess": "olden"}}}',
    '{"guess": "serai", "map": {"00000": "mould", "01000": "olden"}}',
    "serai,mould\nserai,olden",
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_guesses(write, text):
    assert read_kept(write(text), load_game({})) | {(): "serai"} == KEPT | {(): "serai"}


@pytest.mark.parametrize("text", FORMS)
def test_a_mangled_file_is_read_or_refused(write, text):
    game = load_game({})
    for seed in range(100):
        try:
            assert all(
                word in game.guesses
                for word in read_kept(write(mangled(text.encode(), seed)), game).values()
            )
        except treebuilder.InputError as error:
            assert "list.txt" in str(error)


def test_the_tree_is_built_around_them(cli, write, serai):
    run = cli("build", "--keep", write(FORMS[0] + "GGGGY cigar"), "-o", "t.json")
    tree = treebuilder.load("t.json")
    assert {path: tree.next_guess(path) for path in tree.search.kept} == KEPT
    assert (tree.proven, tree.root.next["YBBBB"]) == (True, serai.root.next["YBBBB"])
    assert "no answer reaches 1" in run.err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("BBBBB mould\nBBBBB could", [], "line 2: BBBBB already has"),
        ("BBBBB mould\nBBBB could", [], "line 2"),
        ("BBBBB xxxix", [], "line 1: 'xxxix' is not among"),
        ("GBBBB mould", ["--mode", "hard"], "hard mode forbids"),
        (FORMS[-1], ["salet"], "the opening has SALET"),
    ],
)
def test_a_bad_file_names_the_cause(cli, write, text, options, message):
    run = cli("build", "--keep", write(text), *options)
    assert (run.status, message in run.err) == (2, True)
