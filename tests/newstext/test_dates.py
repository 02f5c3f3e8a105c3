from datetime import UTC, datetime

import pytest

from newstext.dates import AmbiguousDate, parse_date

MOMENT = datetime(2026, 9, 15, 14, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        "2026-09-15T16:20:00+02:00",
        "2026-09-15t14:20:00z",
        "2026-09-15 14:20",
        "2026-09-15 14:20:00 UTC",
        "2026-09-15 16:20:00 +0200",
        "2026-09-15T16:20:00+02:00[Europe/Paris]",
        "2026/9/15 2:20 PM",
        "20260915142000",
        "20260915T142000Z",
        1789482000,
        1789482000000,
        "46280.59722222",
        "Tue, 15 Sep 2026 07:20:00 PDT",
        "Tue, 15 Sep 26 14:20:00 -0000",
        "Tue, 15 Sep 2026 15:20:00 BST",
        "Tue, 15 Sep 2026 19:50:00 IST",
        "Tue, 15 Sep 2026 19:50:00 +05:30",
        "Tue, 15 Sep 2026 23:20:00 KST",
        "Tue, 15 Sep 2026 22:20:00 HKT",
        "Tue, 15 Sep 2026 17:20:00 EEST",
        "Tue, 15 Sep 2026 16:20:00 SAST",
        "Tue, 15 Sep 2026 22:20:00 GMT+8",
        "Tue, 15 Sep 2026 16:20:00 Europe/Berlin",
        "Wed, 16 Sep 2026 01:20:00 AEDT",
        "Tue Sep 15 2026 16:20:00 GMT+0200 (Central European Summer Time)",
        "Tue Sep 15 14:20:00 +0000 2026",
        "Tuesday, September 15, 2026 - 2:20pm",
        "September 15th, 2026 at 10:20 a.m. ET",
        "Sept. 15, 2026 10:20 AM EDT",
        "Tue, 09/15/2026 - 14:20",
        "15/09/2026 14:20",
        "15.09.2026 16:20 MESZ",
        "Dienstag, 15. September 2026 14:20 Uhr",
        "mar, 15 set 2026 16:20:00 +0200",
        "martes, 15 de septiembre de 2026 14:20",
        "mardi 15 septembre 2026 à 14h20",
        "Вт, 15 сен 2026 17:20:00 +0300",
        "2026年9月15日 14:20",
        "Tue, 15 Sep 2026 16:20:00 GMT +0200",
        "Tue, 15 Sep 2026 14.20.00 GMT",
        "15 Sep 2026 14:20:00 PM GMT",
        "September 15, 2026 2:20 PM -0000",
        "September 15, 2026 10:20 AM Eastern Daylight Time",
        "September 15, 2026 7:20 AM Pacific Time",
        "Mon, 14 Sep 2026 24:00:00 -1420",
    ],
)
def test_one_moment_in_many_spellings(written):
    assert parse_date(written) == MOMENT


def test_a_zone_without_a_season_follows_the_date():
    assert parse_date("January 15, 2026 9:20 AM ET") == MOMENT.replace(month=1)


@pytest.mark.parametrize(
    "written",
    [None, "", 0, True, [], "soon", "2 hours ago", "14:20", "2026", "0000-00-00", "2026-13-45",
     "0001-01-01T00:00:00+01:00", "1970-01-01T01:00:00+01:00", "Mon, 30 Nov -0001 00:00:00 +0000",
     "Mon, 01 Jan 0001 00:00:00 +0000", "Tue, 30 Nov 1999 00:00:00 GMT",
     "2026-09-16", float("nan"), 1e300],
)  # fmt: skip
def test_unusable_dates(written):
    assert parse_date(written, now=MOMENT) is None


def test_day_and_month_are_not_guessed():
    with pytest.raises(AmbiguousDate):
        parse_date("03/04/2026")
    assert [parse_date("03/04/2026", order=order).month for order in ("DMY", "MDY")] == [4, 3]
