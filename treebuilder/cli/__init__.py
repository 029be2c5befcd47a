"""The command line: a module per command, for its arguments, printing and exit status."""

import atexit
import gc
import io
import logging
import os
import sys
from typing import NoReturn

import click

import treebuilder
from treebuilder.cli import build, compare, export, letters, openers, play, review, verify
from treebuilder.model.errors import NoTreeError, OutOfTimeError, TreebuilderError


@click.group(
    commands=[
        build.build,
        verify.verify,
        export.export,
        play.play,
        review.review,
        openers.openers,
        compare.compare,
        letters.letters,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(treebuilder.__version__, message="%(prog)s %(version)s")
def _program() -> None:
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
    atexit.register(gc.freeze)  # and none needs collecting on the way out
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("treebuilder").handlers = [_Notices()]
    try:
        sys.exit(_program(prog_name="treebuilder", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (NoTreeError, OutOfTimeError) as error:
        _fail(str(error), 1)
    except (TreebuilderError, OSError) as error:
        _fail(f"Error: {error}", 2)
    except MemoryError:
        _fail("Error: out of memory. Use shorter lists or fewer --jobs.", 2)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(130)


def _fail(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)
