import json

import pytest
from click.testing import CliRunner

from headlines import METHODS
from headwire.cli import headwire
from newstext.errors import HeadwireError
from tests.headlines.test_methods import TAKEOVER

ARTICLES = [dict(zip(("title", "text"), line.split(" | "), strict=True)) for line in TAKEOVER]
COLLECTION = {"id": 7, "articles": ARTICLES, "references": ["Norvik Foods buys Halden Dairy"]}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines):
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / "in.jsonl").write_text(text + "\n")
        return CliRunner().invoke(headwire, [*arguments.split(), "in.jsonl"])

    return run


def rows(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_bad_line_is_reported_and_the_rest_goes_on(run, tmp_path):
    single, empty = {"id": "one", "articles": ARTICLES[:1]}, {"id": "none", "articles": []}
    result = run("headline", COLLECTION, "{oops", single, empty)
    found = rows(result)
    assert [row["id"] for row in found] == [7, "one", "none"]
    assert all(row["headline"].startswith("Norvik Foods buys") for row in found[:2])
    assert found[2] == {"id": "none", "headline": None, "method": "best"}
    assert "line 2" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_a_missing_database_is_not_made(run, tmp_path):
    assert isinstance(run("headline --db news.db", COLLECTION).exception, HeadwireError)
    assert not (tmp_path / "news.db").exists()


def test_an_unknown_method_is_wrong_usage(run):
    assert run("headline --method newest", COLLECTION).exit_code == 2


def test_the_database_supplies_the_event_model(run, tmp_path):
    assert rows(run("headline --method heady", COLLECTION))[0]["method"] == "frequent-pattern"
    reports = [
        a | {"source": f"outlet{n}.example", "published": "2026-09-15T08:00:00Z"}
        for n, a in enumerate(ARTICLES)
    ]
    assert run("replay --db news.db --workers 1", *reports).exit_code == 0
    assert CliRunner().invoke(headwire, ["train", "--db", "news.db"]).exit_code == 0
    assert rows(run("headline --method heady --db news.db", COLLECTION))[0]["method"] == "heady"


def test_every_method_is_scored(run):
    found = {row["method"]: row for row in rows(run("evaluate headlines --json", COLLECTION))}
    assert found.keys() == set(METHODS)
    assert found["frequent-title"]["rouge2"] == {"mean": 1, "low": 1, "high": 1}
    assert found["latest-title"]["rouge1"]["mean"] == pytest.approx(4 / 13)
    assert "ROUGE-SU4" in run("evaluate headlines", COLLECTION).stdout


def test_scoring_needs_references(run):
    result = run("evaluate headlines", {"id": 1, "articles": ARTICLES})
    assert isinstance(result.exception, HeadwireError) and "references" in str(result.exception)
