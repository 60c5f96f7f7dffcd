"""The `pozzolan` command."""

import atexit
import errno
import gc
import io
import signal
import sys

import typer

from pozzolan.cli import curating, designing, predicting, running, suggesting
from pozzolan.cli.output import say
from schemas.errors import PozzolanError

app = typer.Typer(
    help="From lab sheets and literature tables to the next mix worth casting.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (running, curating, predicting, designing, suggesting):
    app.add_typer(module.commands)


def main() -> None:
    # Libraries make a million objects as they load. Searching those for garbage took a third of the time.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # A background job starts with SIGINT ignored, and Dagster would then ignore SIGTERM too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        app()
    except PozzolanError as error:
        say(f"Error: {error}")
        sys.exit(2)
    except OSError as error:
        remedy = " Free some space and try again." if error.errno == errno.ENOSPC else ""
        say(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.{remedy}")
        sys.exit(2)
