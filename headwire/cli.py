"""The entry point: runs a command, and turns its failures into one line and an exit status."""

import gc
import os
import sys
from typing import NoReturn

import click

from headwire.discovery import PackageGroup
from headwire.output import printable
from newstext.errors import HeadwireError

FAILED, WRONG_USAGE = 1, 2
YOUNG_OBJECTS = 50_000  # between collections; a batch makes many that are not garbage
_SILENT_COMMANDS = frozenset({"stories", "story", "search", "events"})  # spared the logging import


@click.group(cls=PackageGroup, package="headwire.commands")
@click.version_option(package_name="headwire")
@click.pass_context
def headwire(ctx: click.Context) -> None:
    """Groups the news from your feeds into stories, and gives each one an objective headline."""
    if ctx.invoked_subcommand not in _SILENT_COMMANDS:
        from stream.logs import configure_logs

        configure_logs()


def main() -> None:
    # Our matrices are small: BLAS threads would only fight the other processes for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        status = headwire.main(
            prog_name="headwire", standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(WRONG_USAGE)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        _fail("interrupted", FAILED)
    except HeadwireError as error:
        _fail(str(error), FAILED)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), FAILED)
    gc.freeze()  # or the interpreter walks every loaded module once more on its way out
    sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"headwire: {printable(message)}", err=True)
    sys.exit(status)
