import argparse
import compileall
import tempfile
from pathlib import Path

import treebuilder
from tests.benchmarks.long_jobs import long_tier
from tests.benchmarks.processes import short_tier


def main():
    parser = argparse.ArgumentParser(description="Print the tables of docs/performance.md.")
    parser.add_argument("--peer", type=Path, help="the binary of Alex Selby's solver")
    parser.add_argument("--wide-answers", type=Path, help="the list of 3,158 answers")
    parser.add_argument("--tier", choices=["short", "inner", "long"], default="short")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    for path in (options.peer, options.wide_answers):
        if path and not path.is_file():
            parser.error(f"{path} is not a file")
    peer = options.peer and options.peer.resolve()
    compileall.compile_dir(Path(treebuilder.__file__).parent, quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as name:
        if options.tier == "short":
            short_tier(peer, options.wide_answers, options.runs, Path(name))
        if options.tier == "long":
            long_tier(peer, Path(name))
        else:
            # Imported late: a child's peak memory is never reported as less than its parent's.
            from tests.benchmarks.inner import inner_tier

            inner_tier(options.wide_answers, options.runs, Path(name))


if __name__ == "__main__":
    main()
