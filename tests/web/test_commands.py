import csv
import io
import subprocess
import sys

import orjson
import pytest
from click.testing import CliRunner

from headwire.commands import search, stories, story
from headwire.filters import TABLE_ROWS


@pytest.fixture
def run(db_url):
    def run(module, *arguments, status=0):
        result = CliRunner().invoke(module.command, [*map(str, arguments), "--db", db_url])
        assert result.exit_code == status, result.exception
        return result

    return run


def test_a_table_says_when_it_is_cut_and_exports_never_are(run, news):
    for n in range(TABLE_ROWS + 2):
        news.story(f"Ferry {n}", size=1, hours=n)
    for command in [stories], [search, "ferries"]:
        table = run(*command)
        assert table.stdout.splitlines()[1].endswith(f"Ferry {TABLE_ROWS + 1}")
        assert len(table.stdout.splitlines()) == 1 + TABLE_ROWS
        assert "--limit" in table.stderr
        assert len(run(*command, "--json").stdout.splitlines()) == TABLE_ROWS + 2
        cut = run(*command, "--json", "--limit", 3)
        assert len(cut.stdout.splitlines()) == 3
        assert "only the newest 3" in cut.stderr
    assert len(run(stories, "--csv").stdout.splitlines()) == 1 + TABLE_ROWS + 2


def test_stories_are_filtered(run, news):
    news.story("Ferries stop", size=2, hours=-24, source="post.example")
    news.story("Bridge opens", size=3)
    for options, expected in [
        (["--search", "ferry"], "Ferries stop"),
        (["--outlet", "post.example"], "Ferries stop"),
        (["--until", "2021-03-08"], "Ferries stop"),
        (["--since", "2021-03-09"], "Bridge opens"),
        (["--min-outlets", 2], "Bridge opens"),
    ]:
        assert orjson.loads(run(stories, "--json", *options).stdout)["headline"] == expected
    for wrong in ["--since", "soon"], ["--search", "*"], ["--csv", "--json"]:
        run(stories, *wrong, status=2)


def test_no_cell_is_a_formula(run, news):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n=1", " ＝1", 'a;=1;"=2']
    for text in [*formulas, 'Zürau, "a town", gains 5-1']:
        news.story(text, size=1)
    exported = run(stories, "--csv").stdout
    plain, *guarded = csv.DictReader(io.StringIO(exported))
    assert plain["headline"] == 'Zürau, "a town", gains 5-1'
    assert plain["first_published_at"] == "2021-03-09T12:00:00Z"
    assert len(guarded) == len(formulas)
    for delimiter in ",;":
        cells = [c for row in csv.reader(io.StringIO(exported), delimiter=delimiter) for c in row]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]


def test_a_story_is_shown_with_its_evidence_even_after_a_merge(run, news):
    dead, key = news.story("Boats halt"), news.story("Ferries to stop")
    news.headline(key, "Ferries stop", origin="[thing] stops")
    news.merge(dead, key)
    shown = run(story, dead)
    assert f"merged into story {key}" in shown.stderr
    lines = [" ".join(line.split()) for line in shown.stdout.splitlines()]
    assert lines[0] == "Ferries stop"
    assert {"Origin [thing] stops", "Model version 7", f"Support {key}", "Articles 10"} < set(lines)
    assert "msc 0.25 unsupported name Fused: Ferries stop" in lines
    assert any(line.endswith("heady Ferries to stop") for line in lines)
    as_json = orjson.loads(run(story, dead, "--json").stdout)
    assert (as_json["story_id"], len(as_json["articles"]), len(as_json["history"])) == (key, 10, 2)
    assert "no story" in str(run(story, 10**30, status=1).exception)


def test_feed_text_cannot_drive_the_terminal(run, news):
    hostile = "Ferry\x1b]0;owned\x07\x9b2J\u202e\r"
    key = news.story(hostile, source=hostile)
    news.headline(key, hostile, origin=hostile)
    for command in [stories], [stories, "--csv"], [story, key], [search, "ferry"]:
        printed = run(*command).stdout
        assert "owned" in printed
        assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize("arguments", [["stories"], ["story", "1"], ["search", "ferry"]])
def test_reading_makes_no_database(headwire, tmp_path, arguments):
    assert "no database" in headwire(*arguments, status=1).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("db_url", ["sqlite"], indirect=True)
def test_reading_loads_nothing_slow(db_url, news):
    key = news.story("Ferries stop")
    for arguments in ["stories"], ["story", str(key)], ["search", "ferry"]:
        command = [sys.executable, "-X", "importtime", "-m", "headwire", *arguments, "--db", db_url]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
        assert "sqlalchemy" in loaded
        assert not loaded & {"spacy", "faust", "numba", "numpy", "aiohttp", "jinja2", "alembic"}
