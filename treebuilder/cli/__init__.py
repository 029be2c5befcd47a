"""The command line: a module per command, for its arguments, printing and exit status."""

import gc
import io
import logging
import os
import sys
from typing import Annotated, NoReturn

import typer

import treebuilder
from treebuilder.cli import build, compare, export, letters, openers, play, review, verify
from treebuilder.errors import NoTreeError, OutOfTimeError, TreebuilderError

# Plain help keeps rich out of start-up.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    build.build,
    verify.verify,
    export.export,
    play.play,
    review.review,
    openers.openers,
    compare.compare,
    letters.letters,
):
    app.command()(_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"treebuilder {treebuilder.__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Build, prove, print and play Wordle decision trees.

    Exit status: 0 done, 1 the answer is no, 2 bad input, 130 interrupted.
    """


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar replaces it, to print above itself.
        print(record.getMessage(), file=sys.stderr)


def main() -> None:
    # Nothing here uses BLAS, whose threads take a while to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # imports and trees make many objects, but hardly any cycles
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("treebuilder").handlers = [_Notices()]
    try:
        app(prog_name="treebuilder")
    except (NoTreeError, OutOfTimeError) as error:
        _fail(str(error), 1)
    except (TreebuilderError, OSError) as error:
        _fail(f"Error: {error}", 2)
    except MemoryError:
        _fail("Error: out of memory. Use shorter lists or fewer --jobs.", 2)
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)
