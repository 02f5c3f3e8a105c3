"""Publication times, however they are written, in UTC."""

import re
import threading
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Literal

DateOrder = Literal["DMY", "MDY"]

CLOCK_SLACK = timedelta(minutes=15)
_MAX_DATE_LENGTH = 80
_EARLIEST = datetime(1800, 1, 1, tzinfo=UTC)
_LATEST = datetime(2200, 1, 1, tzinfo=UTC)
# Where clocks and spreadsheets start counting, give or take a time zone.
_PLACEHOLDERS = frozenset({(1899, 12), (1900, 1), (1904, 1), (1969, 12), (1970, 1)})
# The year 1, which parsers take for 2001; and what PHP makes of 0000-00-00.
_ZERO_DATE = re.compile(r"[a-z] -?000[01] \d|30 Nov 1999 00:00:00")
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)

_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?|\d{9,19}(?:\.\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)(\d{6})")
_RFC_822 = re.compile(
    r"(?:\w{3}, )?\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d(?::\d\d)? "
    r"(?:[+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T)"
)
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
# A weekday adds nothing, and misleads: "mar." is Tuesday as well as March.
_WEEKDAY = re.compile(r"^[^\W\d]+(?:-feira)?\.?, *(?=\d|[^\W\d]+\.? \d)")
_ZONE_COMMENT = re.compile(r"(?<=[+-]\d{4}) \([^()]*\)$")
_ZONE_NAME = re.compile(r"[ \[]([A-Z][a-z]+/[A-Za-z_/-]+|[ECMP]T)\]?$")
_END_OF_DAY = re.compile(r"(?<=[ T])24(?=:00)")
# Forms that the date library does not read, and the ones that it does.
_RESPELLINGS = (
    (re.compile(r"(?<=GMT|UTC) (?=[+-]\d)"), ""),
    (re.compile(r"(?<= )(\d\d)\.(\d\d)\.(\d\d)(?= [A-Z]{3,4}$| [+-]\d{4}$)"), r"\1:\2:\3"),
    (re.compile(r"( (?:1[3-9]|2[0-3]):\d\d(?::\d\d)?) ?[Pp][Mm]\b"), r"\1"),
    (re.compile(r"\b(?:(E)astern|(C)entral|(M)ountain|(P)acific) (?=[DST])"), r"\1\2\3\4"),
    (re.compile(r"(?<=\b[ECMP])(?:(D)aylight |(S)tandard )?Time$"), r"\1\2T"),
)
_SEASONAL_ZONES = {"ET": "US/Eastern", "CT": "US/Central", "MT": "US/Mountain", "PT": "US/Pacific"}
_OFFSET_BEFORE_YEAR = re.compile(r"(?<=:\d\d) ([+-]\d{4}|[A-Z]{3,4}) (\d{4})$")
# Abbreviations with several meanings, read as the news outlets that use them mean them.
_ZONES = {"BST": "+0100", "IST": "+0530", "MEZ": "+0100", "MESZ": "+0200", "MSK": "+0300"}
_ZONE = re.compile(rf"\b(?:{'|'.join(_ZONES)})$")
_LANGUAGE_CODES = "en de fr es pt it nl sv da nb fi pl cs sk tr ru uk el ja zh ko ar id"
_LANGUAGES = _LANGUAGE_CODES.split()
_DATEPARSER_LOCK = threading.Lock()  # Its settings and caches are shared between calls.


class AmbiguousDate(ValueError):
    """The day and the month could be either way round."""


def parse_date(
    value: object, now: datetime | None = None, order: DateOrder | None = None
) -> datetime | None:
    """None for a missing, unreadable or placeholder date, and for one after `now`.

    A time with no zone is in UTC. Raises AmbiguousDate for "03/04/2026" unless `order` is given.
    """
    try:
        moment = _read(str(value).strip(), order) if value else None
        if moment is None:
            return None
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError):
        return None
    if not _EARLIEST < moment < (now + CLOCK_SLACK if now else _LATEST):
        return None
    return None if (moment.year, moment.month) in _PLACEHOLDERS else moment


def evident_order(text: str) -> DateOrder | None:
    """The order that a date such as "25/03/2026" can only have."""
    if not (date := _DAY_AND_MONTH.search(text)):
        return None
    if int(date[3]) > 12:
        return "MDY"
    return "DMY" if int(date[1]) > 12 or date[2] == "." else None


def _read(text: str, order: DateOrder | None) -> datetime | None:
    if len(text) > _MAX_DATE_LENGTH:
        return None
    if compact := _COMPACT.fullmatch(text):
        text = f"{compact[1]}T{compact[2]}"
    elif _NUMBER.fullmatch(text):
        return _from_number(float(text.replace(",", ".")))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    if _ZERO_DATE.search(text):
        return None
    if _END_OF_DAY.search(text):
        start = _read(_END_OF_DAY.sub("00", text), order)
        return start and start + timedelta(days=1)
    if _RFC_822.fullmatch(text):
        try:
            return parsedate_to_datetime(text)
        except ValueError:
            pass  # A month in another language.
    return _read_free_form(text, order) if re.search(r"\d\d", text) else None


def _from_number(number: float) -> datetime:
    if number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number > 1e11:  # milli-, micro- or nanoseconds
        number /= 1000
    return _UNIX_EPOCH + timedelta(seconds=number)


@lru_cache(maxsize=4096)
def _read_free_form(text: str, order: DateOrder | None) -> datetime | None:
    import dateparser  # A third of a second to import, and seldom needed.

    settings: dict[str, object] = {
        "TIMEZONE": "UTC",
        "RETURN_AS_TIMEZONE_AWARE": True,
        "STRICT_PARSING": True,
        "PARSERS": ["absolute-time"],
    }
    for written, usual in _RESPELLINGS:
        text = written.sub(usual, text)
    if date := _DAY_AND_MONTH.search(text):
        order = evident_order(text) or order
        if order is None and int(date[1]) != int(date[3]):
            raise AmbiguousDate(text)
        settings["DATE_ORDER"] = order or "DMY"
    elif re.match(r"\d{4}\D", text):
        settings["DATE_ORDER"] = "YMD"
    if zone := _ZONE_NAME.search(text):
        text, settings["TIMEZONE"] = text[: zone.start()], _SEASONAL_ZONES.get(zone[1], zone[1])
    text = _OFFSET_BEFORE_YEAR.sub(r" \2 \1", text)
    text = _ZONE.sub(lambda name: _ZONES[name[0]], _ZONE_COMMENT.sub("", _WEEKDAY.sub("", text)))
    try:
        with _DATEPARSER_LOCK:
            moment: datetime | None = dateparser.parse(text, None, _LANGUAGES, settings=settings)
    except LookupError:  # an unknown zone
        return None
    return moment
