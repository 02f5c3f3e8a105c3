import json
import os
import signal
import subprocess
import sys
import time
from datetime import timedelta

import psutil
import pytest

from storage.database import open_database
from tests.news import FERRY, LAWSUIT, START, public_data, reports, rows, write_articles

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")
SIZES = "SELECT count(*) FROM story_articles GROUP BY story_id ORDER BY 1"


def test_a_replay_stores_headlines_and_a_second_changes_nothing(headwire, db_url, tmp_path):
    path = write_articles(tmp_path / "news.jsonl", [*ferry, *lawsuit[:4]])
    assert headwire("replay", path, "--db", db_url).stdout == ""
    with open_database(db_url) as db:
        first = public_data(db)
        headwire("replay", path, "--db", db_url)
        assert public_data(db) == first
    [story] = map(json.loads, headwire("stories", "--json", "--db", db_url).stdout.splitlines())
    assert story["article_count"] == 8
    assert "Port Alder" in story["headline"]


def test_the_cluster_role_alone_leaves_jobs_for_a_later_run(headwire, tmp_path):
    headwire("replay", write_articles(tmp_path / "news.jsonl", lawsuit), "--roles", "cluster")
    with open_database(tmp_path / "headwire.db") as db:
        assert rows(db, "SELECT * FROM story_headlines") == []
        headwire("run", "--once")
        assert rows(db, "SELECT article_count FROM story_headlines") == [(5,)]


def test_a_file_with_the_newest_first_loses_no_story(headwire, tmp_path):
    old = reports(LAWSUIT, "old", START - timedelta(days=60))
    path = write_articles(tmp_path / "news.jsonl", [*old, *ferry][::-1])
    headwire("replay", path, "--roles", "cluster")
    with open_database(tmp_path / "headwire.db") as db:
        assert rows(db, SIZES) == [(5,), (8,)]


def test_older_files_get_their_own_window_and_leave_the_live_one(headwire, tmp_path):
    older = [reports(LAWSUIT, f"old{days}", START - timedelta(days=days)) for days in (60, 200)]
    for articles in ferry[:4], *older, ferry[4:]:
        headwire("replay", write_articles(tmp_path / "news.jsonl", articles), "--roles", "cluster")
    with open_database(tmp_path / "headwire.db") as db:
        assert rows(db, SIZES) == [(5,), (5,), (8,)]
        assert rows(db, "SELECT * FROM story_articles WHERE story_id IS NULL") == []


def test_a_bad_line_is_set_aside_with_its_place(headwire, tmp_path):
    lines = write_articles(tmp_path / "news.jsonl", lawsuit).read_text().splitlines()
    lines.insert(2, '{"title": ')
    done = headwire("replay", "-", "--roles", "cluster", input="\n".join(lines))
    assert "line 3" in done.stderr
    assert "rejected=1" in done.stderr
    with open_database(tmp_path / "headwire.db") as db:
        assert rows(db, SIZES) == [(5,)]
        assert rows(db, "SELECT place FROM quarantine") == [("line 3",)]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["replay", "absent.jsonl"], 1, "absent.jsonl"),
        (["replay", "x", "--roles", "clusters"], 2, "cluster, headline"),
        (["replay", "x", "--field", "headline=title"], 2, "OURS=THEIRS"),
        (["run", "--retrain-every", "often"], 2, "6h"),
        (["run", "--dbase", "x"], 2, "--db"),
        (["run", "--once", "--spacy-model", "nowhere"], 1, "nowhere"),
        (["stories"], 1, "no database"),
        (["storeis"], 2, "storeis"),
    ],
)
def test_a_mistake_gets_one_line_and_makes_no_file(headwire, tmp_path, arguments, status, message):
    [line] = headwire(*arguments, status=status).stderr.splitlines()
    assert message in line
    assert not list(tmp_path.iterdir())


def test_ctrl_c_while_a_worker_starts_gets_one_line(tmp_path):
    path = write_articles(tmp_path / "news.jsonl", ferry)
    command = [sys.executable, "-c", "from headwire.cli import main; main()", "replay", path]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as replay:
        while not any(map(is_importing_worker, psutil.Process(replay.pid).children())):
            assert replay.poll() is None
            time.sleep(0.01)
        os.killpg(replay.pid, signal.SIGINT)
        errors = replay.communicate()[1]
    assert "Traceback" not in errors
    assert "stopped early" in errors


def is_importing_worker(child):
    return "--multiprocessing-fork" in child.cmdline() and child.cpu_times().user > 0.05


def test_logs_can_be_json(headwire):
    done = headwire("replay", "-", "--roles=cluster", "--log-format=json", input='{"title": "A b"}')
    assert json.loads(done.stderr.splitlines()[-1])["clustered"] == 1
