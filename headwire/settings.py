"""The settings file: each key is the name of an option, and gives its default."""

import difflib
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from headwire.options import option, setting_name

DEFAULT_FILE = Path("headwire.toml")


def _apply_file(ctx: click.Context, param: click.Parameter, path: Path | None) -> None:
    if path is None and not DEFAULT_FILE.is_file():
        return
    path = path or DEFAULT_FILE
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise click.UsageError(f"cannot read {path} as UTF-8 TOML: {error}") from error
    values = {setting_name(key): value for key, value in written.items()}
    own = dict(_options(ctx.command))
    if not values.keys() <= own.keys():
        _refuse_unknown(ctx, path, values)
    ctx.default_map = {
        str(own[key].name): _as_typed(own[key], value)
        for key, value in values.items()
        if key in own
    }


def _as_typed(parameter: click.Option, value: Any) -> str | list[str]:
    """The value as the command line would give it, so that it gets the same checks."""
    if isinstance(value, dict):
        value = [f"{key}={item}" for key, item in value.items()]
    texts = [str(item) for item in (value if isinstance(value, list) else [value])]
    return texts if parameter.multiple else ",".join(texts)


def _refuse_unknown(ctx: click.Context, path: Path, values: dict[str, Any]) -> None:
    root = ctx.find_root().command
    known = {name for command in leaf_commands(ctx, root) for name, _ in _options(command)}
    for key in values.keys() - known:
        hint = "".join(f"; did you mean {m}?" for m in difflib.get_close_matches(key, known, n=1))
        raise click.UsageError(f"{path} has an unknown setting, {key}{hint}")


def _options(command: click.Command) -> Iterator[tuple[str, click.Option]]:
    for parameter in command.params:
        if isinstance(parameter, click.Option) and parameter.envvar:
            yield setting_name(parameter.opts[0]), parameter


def leaf_commands(ctx: click.Context, command: click.Command | None) -> Iterator[click.Command]:
    if isinstance(command, click.Group):
        for name in command.list_commands(ctx):
            yield from leaf_commands(ctx, command.get_command(ctx, name))
    elif command:
        yield command


config_option = option(
    "--config",
    type=click.Path(path_type=Path),
    is_eager=True,
    expose_value=False,
    callback=_apply_file,
    help=f"A TOML file of settings. By default {DEFAULT_FILE}, if there is one.",
)
