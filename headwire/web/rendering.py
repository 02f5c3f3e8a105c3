"""Templates, and the few filters that they use."""

import re
from datetime import datetime, timedelta

import jinja2
from aiohttp import web
from markupsafe import Markup

from headwire.output import printable
from headwire.web import charts
from newstext.urls import clean_url
from storage.front_page import GROWTH_PERIOD
from storage.search_terms import Query

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_UNITS = (
    ("d", timedelta(days=1), 2),
    ("h", timedelta(hours=1), 1),
    ("min", timedelta(minutes=1), 1),
)


def _as_text(value: object) -> object:
    """Runs on every printed value before it is escaped. Escaping leaves control characters."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return _NOT_IN_XML.sub("", printable(value))
    return value


def _duration(period: timedelta) -> str:
    for name, unit, least in _UNITS:
        if period >= least * unit:
            return f"{period // unit}\N{NO-BREAK SPACE}{name}"
    return ""


def _age(time: datetime, now: datetime) -> str:
    return f"{period} ago" if (period := _duration(now - time)) else "just now"


def _counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _split_at_terms(text: str, query: Query | None) -> list[str]:
    """Every second piece is something that was searched for."""
    if query is None:
        return [text]
    phrases = (phrase.replace(" ", r"\W+") for choice in query.required for phrase in choice)
    return re.split(rf"\b({'|'.join(phrases)})\b", text, flags=re.IGNORECASE)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("headwire.web"),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    age=_age,
    duration=_duration,
    counted=_counted,
    split_at_terms=_split_at_terms,
    web_link=clean_url,  # "" unless it is http or https
    iso=lambda time: time.isoformat(timespec="seconds").replace("+00:00", "Z"),
)
_templates.globals.update(charts=charts, growth_period=GROWTH_PERIOD)


def render(
    template: str,
    request: web.Request,
    status: int = 200,
    content_type: str = "text/html",
    **values: object,
) -> web.Response:
    text = _templates.get_template(template).render(request=request, **values)
    return web.Response(text=text, status=status, content_type=content_type)
