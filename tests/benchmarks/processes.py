"""Whole processes, each run in turn with the peer's so that both meet the same machine."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import orjson

from treebuilder.words.lists import DATA

COMMAND = [sys.executable, "-m", "treebuilder"]
ANSWERS, GUESSES = DATA / "original-answers.txt", DATA / "original-guesses.txt"
WIDE_GUESSES = DATA / "nyt-2026-08-guesses.txt"
ORIGINAL = "--words original"
WEIGHTED = "--words nyt --weights @weights.csv"
LONG_PEER_RUN = 30  # seconds; such a run is not repeated


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    processor: float  # seconds on all cores


def measure(command, patience=None, **environment):
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=os.environ | environment
        )
        timer = threading.Timer(patience, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        run = Run(seconds, megabytes, output.read(), usage.ru_utime + usage.ru_stime)
    if process.returncode not in (0, 1) and not (patience and seconds >= patience):
        sys.exit(f"{command} failed:\n{run.output}")
    return run


def median(runs):
    return statistics.median(run.seconds for run in runs)


def processor_time(runs):
    """Unlike the time on the clock, this hardly depends on what else the machine is doing."""
    return statistics.median(run.processor for run in runs)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def peer_command(peer, root, answers=ANSWERS, guesses=GUESSES, mode="normal"):
    return [peer, "-a", guesses, "-h", answers, "-w", root, *["-H"] * (mode == "hard")]


def race(name, root, answers, guesses, mode, peer, runs, folder):
    """Print a row for one opening."""
    ours = [*COMMAND, "build", root, "--mode", mode, "--json", "-o", folder / "tree.json"]
    ours += ["--answers", answers, "--guesses", guesses] if answers != ANSWERS else ORIGINAL.split()
    theirs = peer_command(peer, root, answers, guesses, mode)
    one_thread, peers = [], []
    for _ in range(runs):
        if peer and (not peers or peers[0].seconds < LONG_PEER_RUN):
            peers.append(measure(theirs))
        one_thread.append(measure([*ours, "--jobs", 1]))
    total = orjson.loads(one_thread[0].output)["total"]
    if peers and total != int(re.search(r"Best first guess score = (\d+)", peers[0].output)[1]):
        sys.exit(f"{name}: the peer finds another total than {total}.")

    own = processor_time(one_thread)
    peer_time = f"{processor_time(peers):.1f} s" if peers else "-"
    ratio = f"{processor_time(peers) / own:.0f}x" if peers else "-"
    peak = f"{max(run.megabytes for run in one_thread):.0f} MB"
    print_row(name, f"{total:,}", peer_time, f"{own:.2f} s", ratio, peak)


class Timer(NamedTuple):
    """Prints a row for each command. In its arguments, @ stands for the folder."""

    folder: Path
    runs: int

    def heading(self):
        print_heading("Command", "Time", "Processor time", "Peak memory", "Result")

    def __call__(self, arguments, describe=lambda run: "", shown=None, **environment):
        command = [*COMMAND, *(part.replace("@", f"{self.folder}/") for part in arguments.split())]
        runs = [measure(command, **environment) for _ in range(self.runs)]
        shown = shown or re.sub(r" -o @tree\.json| --json|@", "", arguments)
        times = (f"{figure(runs):.2f} s" for figure in (median, processor_time))
        peak = f"{max(run.megabytes for run in runs):.0f} MB"
        print_row(f"`{shown}`", *times, peak, describe(runs[0]))

    def build(self, options):
        self(f"build {options} --json -o @tree.json", describe_tree)


def describe_tree(run):
    tree = orjson.loads(run.output.splitlines()[-1])  # after any notes
    proof = "proven" if tree["proven"] else f"not proven, at least {tree['lower_bound']:,}"
    total = tree.get("weighted_total", tree["total"])
    return f"{tree['root'].upper()} {total:,}, worst {tree['worst']}, {proof}"


def short_tier(peer, wide_answers, has_weights, runs, folder: Path):
    print_heading("Case", "Total", "Peer", "treebuilder", "Speed", "Peak memory")
    setting = (peer, runs, folder)
    race("SERAI", "serai", ANSWERS, GUESSES, "normal", *setting)
    race("SERAI, hard", "serai", ANSWERS, GUESSES, "hard", *setting)
    if wide_answers:
        race("TARSE, wide lists", "tarse", wide_answers, WIDE_GUESSES, "normal", *setting)
        race("TARSE, wide lists, hard", "tarse", wide_answers, WIDE_GUESSES, "hard", *setting)

    timer = Timer(folder, runs)
    timer.heading()
    timer("build -o @t.json -o @t.txt -o @t.dot -o @t.svg -o @t.pdf", shown="build")
    timer.build("serai --no-cover")
    if has_weights:
        timer.build(f"serai {WEIGHTED}")
        timer.build(f"salet --max-guesses 5 {WEIGHTED}")
    timer.build(f"crane {ORIGINAL} --minimize losses --max-guesses 3")
    timer.build("slate --minimize losses --mode hard --words nyt")
    for arguments in (
        f"build {ORIGINAL} --rows 121 -o @tree.json",
        "build --familiar --rows 330 -o @tree.json",
        "next crane=BBBBB",
        "next --mode hard crane=BYYBY",
        "review crane moist humid",
        "verify @serai.json",
        "verify @serai.json --optimal",
        *(f"export @serai.json -o @out.{suffix}" for suffix in ("pdf", "html")),
    ):
        timer(arguments)
    once = timer._replace(runs=1)
    cache = str(folder / "cache")
    once(f"build {ORIGINAL} -o @tree.json", lambda _: "the first run", NUMBA_CACHE_DIR=cache)
