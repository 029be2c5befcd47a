"""The command line: a module per command, for its arguments, printing and exit status."""

import sys


def main() -> None:
    try:
        from treebuilder.cli.program import run  # imported here, where Ctrl-C is caught

        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(130)
