import os
import subprocess
import sys
from pathlib import Path

import pytest

import treebuilder
from tests.conftest import ORIGINAL, PROJECT, run_process


def test_the_main_job_reproduces_the_committed_files(cli, tmp_path):
    run = cli("build", "--json")
    assert run.status == 0
    assert run.json.items() >= {"root": "serai", "weighted_total": 1335391, "proven": True}.items()
    assert [Path(name).as_posix() for name in run.json["files"]] == [
        f"output/serai.{end}" for end in ("json", "txt", "dot", "svg", "pdf")
    ]
    for name in run.json["files"][:3]:
        assert (tmp_path / name).read_bytes() == (PROJECT / name).read_bytes()


def test_the_original_game_reproduces_its_committed_file(cli, tmp_path):
    run = cli("build", *ORIGINAL, "-o", "t.json", "--json")
    assert run.json.items() >= {"total": 8151, "lower_bound": 8151, "cover": None}.items()
    committed = PROJECT / "output/serai-original.json"
    assert (tmp_path / "t.json").read_bytes() == committed.read_bytes()


def test_files_are_named_after_the_opening_and_stay_in_the_folder(cli, write):
    run = cli("build", "../a", "b/cd", "--answers", write("../a\nb/cd\nefgh"))
    assert str(Path("output/%2E%2E%2Fa-b%2Fcd.json")) in run.out
    assert "the answers only" in run.out


def test_no_tree_is_exit_1_and_writes_nothing(cli, tmp_path):
    run = cli("build", "serai", *ORIGINAL, "--max-guesses", 4)
    assert (run.status, run.out, os.listdir(tmp_path)) == (1, "", [])
    assert "No tree exists within 4" in run.err
    assert "--minimize losses" in run.err


@pytest.mark.parametrize(
    "arguments, kept, advice",
    [
        ("serai --max-guesses 4", None, "another first word (--best-root tries them all),"),
        ("serai --max-guesses 4 --rows 100", None, "another first word,"),
        ("serai --max-guesses 4", "GGBBB SEVEN", "another first word,"),
        ("palet --max-guesses 5", "BBBBB QAJAQ", "leaving QAJAQ out of --keep,"),
    ],
)
def test_no_tree_suggests_only_what_can_help(cli, write, arguments, kept, advice):
    run = cli("build", *ORIGINAL, *arguments.split(), *(["--keep", write(kept)] if kept else []))
    assert run.status == 1
    assert f"Try {advice} a higher --max-guesses" in " ".join(run.err.split())


@pytest.mark.parametrize("option", ["--minimize=average", "--minimize=losses", "--rows=9"])
def test_a_limit_of_one_is_one_guess(cli, write, option):
    words = write("cat\ncot\ndog")
    run = cli("build", "cat", "--answers", words, "--max-guesses", 1, option, "-o", "t.json")
    assert "1 guess" in run.out + run.err
    assert " 1 guesses" not in run.out + run.err


def test_losses_are_named_and_are_exit_0(cli):
    run = cli("build", *ORIGINAL, "--max-guesses", 4, "--minimize", "losses", "-o", "t.json")
    late = treebuilder.verify(treebuilder.load("t.json")).failures
    assert run.status == 0
    assert late and all(each.answer.upper() in run.out for each in late)


def test_a_greedy_overrun_is_written_and_is_exit_1(cli):
    run = cli("build", *ORIGINAL, "--strategy", "positional", "-o", "t.json")
    assert run.status == 1
    assert "on 19 of the answers" in run.err
    assert treebuilder.load("t.json").worst == 8


def test_a_format_that_refuses_does_not_cost_the_others(cli, write):
    run = cli("build", "中国", "--answers", write("中国\n中文"), "-o", "t.pdf", "-o", "t.json")
    assert run.status == 2
    assert treebuilder.load("t.json").total == 3


def test_verify(cli, serai_file):
    assert cli("verify", serai_file).out.endswith("OK: every answer is solved within 6.\n")
    run = cli("verify", serai_file, "--words", "nyt", "--json")
    assert (run.status, run.json["solved"], len(run.json["failures"])) == (1, 2315, 48)
    assert cli("verify", serai_file, "--words", "nyt").out.count("unsolved: ") == 48


def test_another_programs_tree_takes_on_the_lists_that_it_passes(cli, serai, serai_file):
    cli("export", serai_file, "-o", "t.tree")
    assert "the original list" in cli("export", "t.tree", "-o", "t.json").err
    tree = treebuilder.load("t.json")
    assert (tree.root, tree.lists, tree.proven) == (serai.root, serai.lists, False)
    assert cli("verify", "t.json").status == 0


def test_export_writes_every_output(cli, serai_file):
    assert cli("export", serai_file, "-o", "a.json", "-o", "a.csv").out == "a.json\na.csv\n"
    assert treebuilder.load("a.json").total == treebuilder.load("a.csv").total == 8151
    assert cli("export", serai_file, "-o", "b.txt", "-o", "-").out == Path("b.txt").read_text(
        "utf-8"
    )


def test_export_keeps_a_tree_as_it_is_or_records_the_given_rules(cli, serai_file):
    assert cli("export", serai_file, "-o", "-", "--format", "json").out == serai_file.read_text()
    cli("export", serai_file, "-o", "t.json", "--max-guesses", 7)
    assert treebuilder.load("t.json").rules.max_guesses == 7
    assert "breaks the mode" in cli("export", serai_file, "-o", "t.json", "--mode", "hard").err
    assert treebuilder.load("t.json").rules.mode == "normal"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build xxxix", "'xxxix' is not among the 14,855 guesses"),
        ("build tarse --words original", "--words nyt or daily, which has it"),
        ("build --hard --mode strict", "cannot take --mode strict"),
        ("build --date 2019-01-01", "no odds for 2019-01-01"),
        ("build --date yesterday", "a date such as"),
        ("build --date 2026-01-01 --words nyt", "cannot take other answers"),
        ("build --answers missing.txt", "Cannot read missing.txt"),
        ("build --words times", "'times'"),
        ("build --length 6", "have 5 letters"),
        ("build --max-guesses 0", "from 1 to 100"),
        ("build --time-limit nan", "above 0"),
        ("build --mode easy", "easy"),
        ("build parse clint --mode hard", "hard mode forbids"),
        ("build salet --best-root", "Drop it"),
        ("build -o list.txt/t.json", "not a folder"),
        ("build -o t.docx", "t.docx"),
        ("build cigar --answers list.txt -o list.txt", "is read by this command"),
        ("verify list.txt", "not a tree"),
        ("export TREE -o t.txt --branch GGGGY", "no branch GGGGY"),
        ("export TREE -o t.csv --depth 2", "whole games"),
        ("export TREE -o t.pdf --font-size 1", "--font-size"),
        ("export TREE -o t.png --depth 5", "too many"),
        ("openers --min-vowels 6", "passes the filters"),
        ("openers --results r.jsonl", "--by optimal"),
        ("openers --sequence 20", "use up the letters"),
        ("build --rows 100 --minimize worst", "cannot take --minimize worst"),
        ("build --rows 100 --strategy entropy", "cannot take --rows"),
        ("build serai --ban serai", "'serai' is banned"),
        ("build --same-tile é", "two letters"),
        ("build --font missing.ttf", "no such file"),
        ("verify TREE --time-limit 5", "--optimal"),
        ("verify PRINTED", "cannot be read back"),
        ("openers --by optimal --sequence 3", "--sequence 2"),
        ("openers salet --by optimal --sequence 2", "That is only 1"),
        ("openers salet crony --sequence 3", "That is only 2"),
        ("review crane crane", "the game ended"),
        (
            "review crane moist cigar --mode hard",
            "MOIST is not legal in hard mode after CRANE=GYYBB",
        ),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(cli, write, serai_file, tmp_path, command, message):
    write("cigar\nrebut\n")
    files = {"TREE": serai_file, "PRINTED": PROJECT / "output/serai.txt"}
    run = cli(*(files.get(each, each) for each in command.split()))
    assert (run.status, run.out, os.listdir(tmp_path)) == (2, "", ["list.txt"])
    assert message in run.err


@pytest.mark.parametrize("command", ["--help", "verify TREE", "export TREE -o t.pdf", "play TREE"])
def test_commands_that_need_no_search_load_none(serai_file, tmp_path, command):
    arguments = command.replace("TREE", str(serai_file)).split()
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    run = run_process(*arguments, cwd=tmp_path, env=environment, input="bbbbb\n")
    assert run.status == 0
    assert not {"numba", "llvmlite", "numpy"} & set(run.err.split())


def test_a_local_job_loads_neither_dask_nor_numba():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    run = run_process("openers", "salet", "--by", "optimal", *ORIGINAL, env=environment)
    assert "7,920" in run.out
    assert not {"dask", "distributed", "numba"} & set(run.err.split())


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, tmp_path], check=True)
    script = (
        "import treebuilder as t; print(t.__file__); [*map(t.build().save, ['t.html', 't.pdf'])]"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path))
    assert (tmp_path / "treebuilder/py.typed").exists()
    assert (tmp_path / "treebuilder/data/tree.schema.json").exists()
