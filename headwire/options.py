"""Options that can also be set by a HEADWIRE_* variable or in the settings file."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

import click

from newstext.article import FIELDS

F = TypeVar("F", bound=Callable[..., Any])

ROLES = ("poll", "cluster", "headline", "train", "web")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def option(name: str, *declarations: str, **settings: Any) -> Callable[[F], F]:
    """As `click.option`. `--retrain-every` is also HEADWIRE_RETRAIN_EVERY."""
    variable = "HEADWIRE_" + setting_name(name).upper()
    settings.setdefault("show_default", not settings.get("is_flag"))
    return click.option(name, *declarations, envvar=variable, show_envvar=True, **settings)


def setting_name(flag: str) -> str:
    return flag.partition("/")[0].removeprefix("--").replace("-", "_")


class Duration(click.ParamType):
    name = "duration"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, timedelta):
            return value
        match = re.fullmatch(r"(\d{1,7}(?:\.\d+)?) ?([smhdw])", str(value).strip().lower())
        if not match or not float(match[1]):
            self.fail(f"{value!r} is not a duration such as 90s, 15m, 6h or 30d", param, ctx)
        return timedelta(seconds=float(match[1]) * _UNIT_SECONDS[match[2]])


class Roles(click.ParamType):
    name = "roles"

    def __init__(self, *known: str) -> None:
        self._known = known

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        names = value.replace(",", " ").split() if isinstance(value, str) else value
        if not names or not set(names) <= set(self._known):
            self.fail(f"{value!r} is not a list of {', '.join(self._known)}", param, ctx)
        return frozenset(names)


def _field_mapping(ctx: click.Context, param: click.Parameter, pairs: list[str]) -> dict[str, str]:
    mapping = {}
    for pair in (pair for listed in pairs for pair in listed.split(",")):
        ours, _, theirs = (part.strip() for part in pair.partition("="))
        if ours not in FIELDS or not theirs:
            raise click.BadParameter(
                f"{pair!r} is not OURS=THEIRS, with OURS one of {', '.join(FIELDS)}"
            )
        mapping[ours] = theirs
    return mapping


def _set_log_format(ctx: click.Context, param: click.Parameter, name: str) -> None:
    from stream.logs import configure_logs

    configure_logs(name)


class _WholeText(click.types.StringParamType):
    envvar_list_splitter = ","  # a spreadsheet's column names have spaces


db_option = option(
    "--db",
    "target",
    default="headwire.db",
    metavar="PATH|URL",
    help="A SQLite file, or a PostgreSQL URL.",
)
json_option = option("--json", "as_json", is_flag=True, help="Print JSON Lines, for programs.")
field_option = option(
    "--field",
    "fields",
    multiple=True,
    type=_WholeText(),
    metavar="OURS=THEIRS",
    callback=_field_mapping,
    help="Read an article's field from another key, as in title=headline or text=body.plain.",
)
spacy_model_option = option(
    "--spacy-model",
    metavar="FOLDER|PACKAGE",
    help="The spaCy model. By default en_core_web_sm, downloaded on first use.",
)
log_format_option = option(
    "--log-format",
    type=click.Choice(["logfmt", "json"]),
    default="logfmt",
    expose_value=False,
    callback=_set_log_format,
    help="How log lines are written.",
)
max_length_option = option(
    "--max-length",
    type=click.IntRange(min=10),
    default=75,
    help="The most characters in a headline.",
)
workers_option = option(
    "--workers",
    type=click.IntRange(1, 64),
    help="Headline processes. By default one, and in a replay one for each core, up to four.",
)
