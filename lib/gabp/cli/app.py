"""The ``gabp`` command: its subcommands, and how it reports an error."""

import gc
import io
import os
import signal
import sys
import warnings

import typer

from gabp.batch.guard import Guard
from gabp.caches import matplotlib_environment
from gabp.cli.audit import audit
from gabp.cli.design import design
from gabp.cli.fit import fit
from gabp.cli.predict import predict
from gabp.cli.reproduce import reproduce
from gabp.cli.simulate import simulate
from gabp.cli.study import study
from gabp.cli.sweep import sweep

app = typer.Typer(
    help="Reproduce four papers on BP and GA-BP networks, or fit your own table.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (reproduce, sweep, simulate, fit, predict, study, design, audit):
    app.command()(command)


def _print_any_character() -> None:
    """Escape what a stream cannot encode, as for ρ when Windows redirects output to a file."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _tidy_up_when_stopped() -> None:
    """Treat a request to stop, or a closed terminal, as Ctrl-C. nohup keeps its effect."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _skip_unused_import() -> None:
    """Keep jsonschema from a second's work on an optional parser of IRIs, which no notebook has."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _collect_garbage_less_often() -> None:
    """Imports and a table's rows make many objects that stay, and each collection visits them."""
    gc.set_threshold(100_000)


def main() -> None:
    """Run the command. A problem with the user's input ends in one line, not a traceback."""
    _print_any_character()
    _tidy_up_when_stopped()
    _skip_unused_import()
    _collect_garbage_less_often()
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        guard = Guard()  # it acts once this process has gone, so joblib first ends its own workers
        os.environ.update(guard.mark | matplotlib_environment())
        app()
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None
