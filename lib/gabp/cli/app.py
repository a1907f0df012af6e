"""The ``gabp`` command: its subcommands, and how it reports an error."""

import signal

import typer

from gabp.cli.fit import fit
from gabp.cli.predict import predict
from gabp.cli.reproduce import reproduce
from gabp.cli.simulate import simulate
from gabp.cli.sweep import sweep

app = typer.Typer(
    help="Reproduce four papers on BP and GA-BP networks, or fit your own table.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (reproduce, sweep, simulate, fit, predict):
    app.command()(command)


def main() -> None:
    """Run the command. A problem with the user's input ends in one line, not a traceback."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    try:
        app()
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None
