"""Whole processes, each run in turn with the peer's so that both meet the same machine."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import orjson

from treebuilder.words.lists import DATA

COMMAND = [sys.executable, "-m", "treebuilder"]
ANSWERS, GUESSES = DATA / "original-answers.txt", DATA / "original-guesses.txt"
WIDE_GUESSES = DATA / "nyt-2026-08-guesses.txt"
LONG_PEER_RUN = 30  # seconds; such a run is not repeated


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(command, **environment):
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=os.environ | environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        run = Run(
            seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read()
        )
    if process.returncode not in (0, 1):
        sys.exit(f"{command} failed:\n{run.output}")
    return run


def median(runs):
    return statistics.median(run.seconds for run in runs)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def race(name, root, answers, guesses, mode, peer, runs, folder):
    """Print a row for one opening, and return the peer's time."""
    ours = [*COMMAND, "build", root, "--mode", mode, "--json", "-o", folder / "tree.json"]
    ours += ["--answers", answers, "--guesses", guesses] if answers != ANSWERS else []
    theirs = [peer, "-a", guesses, "-h", answers, "-w", root, *["-H"] * (mode == "hard")]
    all_cores, one_thread, peers = [], [], []
    for _ in range(runs):
        if peer and (not peers or peers[0].seconds < LONG_PEER_RUN):
            peers.append(measure(theirs))
        all_cores.append(measure(ours))
        one_thread.append(measure([*ours, "--jobs", 1]))
    total = orjson.loads(all_cores[0].output)["total"]
    if peers and total != int(re.search(r"Best first guess score = (\d+)", peers[0].output)[1]):
        sys.exit(f"{name}: the peer finds another total than {total}.")

    def timing(own):
        return f"{median(own):.2f} s" + (f" ({median(peers) / median(own):.1f}x)" if peers else "")

    peer_time = f"{median(peers):.1f} s" if peers else "-"
    peak = f"{max(run.megabytes for run in all_cores):.0f} MB"
    print_row(name, f"{total:,}", peer_time, timing(all_cores), timing(one_thread), peak)
    return median(peers) if peers else None


def time_command(arguments, runs, folder, describe=lambda run: "", shown=None, **environment):
    command = [*COMMAND, *(part.replace("@", f"{folder}/") for part in arguments.split())]
    measured = [measure(command, **environment) for _ in range(runs)]
    shown = shown or re.sub(r" -o @tree\.json| --json|@", "", arguments)
    peak = max(run.megabytes for run in measured)
    print_row(f"`{shown}`", f"{median(measured):.2f} s", f"{peak:.0f} MB", describe(measured[0]))


def describe_tree(run):
    if not run.output.startswith("{"):
        return run.output.partition(". ")[0]
    tree = orjson.loads(run.output)
    proof = "proven" if tree["proven"] else f"not proven, at least {tree['lower_bound']:,}"
    return f"{tree['root'].upper()} {tree['total']:,}, worst {tree['worst']}, {proof}"


def short_tier(peer, wide_answers, runs, folder: Path):
    measure([*COMMAND, "build", "-o", folder / "serai.json"])  # warms the cache
    print_heading("Case", "Total", "Peer", "All cores", "One thread", "Peak memory")
    setting = (peer, runs, folder)
    peer_serai = race("SERAI", "serai", ANSWERS, GUESSES, "normal", *setting)
    race("SERAI, hard", "serai", ANSWERS, GUESSES, "hard", *setting)
    race("VILLA", "villa", ANSWERS, GUESSES, "normal", *setting)
    if wide_answers:
        race("TARSE, wide lists", "tarse", wide_answers, WIDE_GUESSES, "normal", *setting)
        race("TARSE, wide lists, hard", "tarse", wide_answers, WIDE_GUESSES, "hard", *setting)

    def describe_best_root(run):
        ratio = f"; {run.seconds / peer_serai:.1f} times the peer's SERAI run" if peer else ""
        return describe_tree(run) + ratio

    print_heading("Command", "Time", "Peak memory", "Result")
    time_command("build --best-root --json -o @tree.json", 1, folder, describe_best_root)
    cold = {"NUMBA_CACHE_DIR": str(folder / "cache")}
    time_command("build -o @tree.json", 1, folder, lambda _: "first run, compiling", **cold)
    for arguments in (
        "--help",
        "verify @serai.json",
        "build --cover -o @tree.json",
        "build --strategy entropy -o @tree.json",
        "openers --all-answers --by entropy",
        *(f"export @serai.json -o @out.{suffix}" for suffix in ("pdf", "png", "html", "graphml")),
    ):
        time_command(arguments, runs, folder)
