"""The manual's backup and restore commands, on a database that is in use."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from storage import leases, positions, search
from storage.database import open_database
from storage.search_terms import parse_query
from stream.alerts import send_alerts
from stream.stages.cluster import Batch, ClusterStage
from tests.docs.pages import blocks, sections
from tests.news import FERRY, public_data, reports, rows
from tests.operations.news import ago


@pytest.fixture(params=["sqlite", "postgres"])
def db_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    if not shutil.which("sqlite3"):
        pytest.skip("sqlite3 is not installed")
    return str(tmp_path / "headwire.db")


@pytest.fixture
def follow(db, tmp_path, request):
    def follow(step, url):
        section = f"{step} {'SQLite' if db.is_sqlite else 'PostgreSQL'}"
        env = os.environ | {"HEADWIRE_DB": url}
        if not db.is_sqlite:
            env["PATH"] = f"{request.getfixturevalue('postgres').programs}:{env['PATH']}"
        (script,) = blocks(sections("backup.md")[section], "sh")
        subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, check=True)

    return follow


def cluster(db, articles):
    with db.write() as conn:
        lease = leases.acquire(conn, "cluster")
    ClusterStage(db, lease).process(Batch(articles))
    with db.write() as conn:
        lease.release(conn)


def test_a_restored_database_carries_on(
    db, db_url, follow, news, watch, receiver, request, tmp_path
):
    ferry = reports(FERRY, "ferry", start=ago(hours=3))
    watch("ferry")
    cluster(db, ferry[:5])
    news.headline(1, "Ferry fire kills three")
    saved = public_data(db)

    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(follow, "Back up", db_url)
        for n in count():
            with db.write() as conn:
                positions.save(conn, {"one": n})
                positions.save(conn, {"other": n})
            if backing_up.done():
                break
        backing_up.result()
    assert next(tmp_path.glob("backup.*")).stat().st_mode & 0o077 == 0
    send_alerts(db)
    cluster(db, ferry[5:])
    carried_on = public_data(db)
    assert carried_on != saved
    db.close()

    new_url = db_url if db.is_sqlite else request.getfixturevalue("postgres").new_database()
    follow("Restore", new_url)
    with open_database(new_url, create=False) as restored:
        assert public_data(restored) == saved
        if restored.is_sqlite:
            assert rows(restored, "PRAGMA journal_mode") == [("wal",)]
        with restored.read() as conn:
            assert positions.load(conn).get("one") == positions.load(conn).get("other")
        send_alerts(restored)
        cluster(restored, ferry)
        assert public_data(restored) == carried_on
        with restored.read() as conn:
            hits = search.find_articles(conn, search.Search(parse_query("ferry")))
            assert len(list(hits)) == len(ferry)
    before, after = receiver.alerts
    assert before["id"] == after["id"]
