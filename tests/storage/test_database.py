import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import inspect, select, text

from newstext.article import Rejected
from newstext.errors import HeadwireError
from storage import leases, positions, quarantine
from storage.database import open_database
from storage.errors import DiskFull, ServiceAway
from storage.tables import core
from tests.news import rows
from tests.postgres import free_port

PUBLIC_VIEWS = {
    "story_articles": "article_id external_id story_id source url title lead published_at",
    "story_headlines": "story_id headline method article_count source_count first_published_at "
    "last_published_at generated_at",
    "headline_history": "story_id revision headline method model_version generated_at",
    "story_redirects": "story_id merged_into",
    "event_models": "version trained_at active",
}


def test_a_new_database_has_the_public_views(db):
    for view, columns in PUBLIC_VIEWS.items():
        assert rows(db, f"SELECT {', '.join(columns.split())} FROM {view}") == []


def test_the_migrations_make_the_tables_that_the_code_declares(db):
    import storage.tables.feeds
    import storage.tables.models
    import storage.tables.watches  # noqa: F401

    with db.read() as conn:
        found = inspect(conn)
        for table in core.metadata.tables.values():
            columns = {(c["name"], c["nullable"]) for c in found.get_columns(table.name)}
            assert columns >= {(c.name, c.nullable) for c in table.columns}, table.name
            indexes = {index["name"] for index in found.get_indexes(table.name)}
            assert indexes >= {index.name for index in table.indexes}, table.name


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "newer.db"
    with sqlite3.connect(path) as conn:
        conn.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    with pytest.raises(HeadwireError, match="newer release"):
        open_database(path)
    assert path.read_bytes() == before


def test_another_programs_tables_are_left_alone(tmp_path):
    with sqlite3.connect(tmp_path / "blog.db") as conn:
        conn.execute("CREATE TABLE articles (body)")
    with pytest.raises(HeadwireError, match="another program"):
        open_database(tmp_path / "blog.db")


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.db").write_text("some notes\n" * 100)
    with pytest.raises(HeadwireError, match=r"cannot use .*notes\.db"):
        open_database(tmp_path / "notes.db")


def test_reading_does_not_create_a_database(tmp_path):
    with pytest.raises(HeadwireError, match="no database"):
        open_database(tmp_path / "absent.db", create=False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("password", ["hunter2", "hun@hunter2"])
def test_an_unreachable_server_is_reported_without_its_password(password):
    with pytest.raises(HeadwireError) as raised:
        open_database(f"postgresql://me:{password}@127.0.0.1:{free_port()}/news?password=hunter2")
    assert "hunter2" not in str(raised.value)
    assert isinstance(raised.value, ServiceAway) == ("@" not in password)


def test_concurrent_increments_are_all_kept(db):
    def increment(_):
        with pickle.loads(pickle.dumps(db)) as own, own.write() as conn:  # as a process would
            positions.save(conn, {"n": positions.load(conn).get("n", 0) + 1})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increment, range(40)))
    with db.read() as conn:
        assert positions.load(conn) == {"n": 40}


def test_a_time_with_an_offset_is_stored_as_the_same_moment(db):
    tokyo = datetime(2026, 3, 2, 9, tzinfo=timezone(timedelta(hours=9)))
    with db.write() as conn:
        leases.acquire(conn, "role")
        conn.execute(core.leases.update().values(expires_at=tokyo))
        stored = conn.scalar(select(core.leases.c.expires_at))
    assert (stored, stored.tzinfo) == (datetime(2026, 3, 2, 0, tzinfo=UTC), UTC)


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    with open_database(tmp_path / "full.db") as db:
        with db.write() as conn:
            positions.save(conn, {"kept": 1})
        with pytest.raises(DiskFull, match="free some space"), db.write() as conn:
            conn.execute(text("PRAGMA max_page_count = 1"))
            quarantine.set_aside(conn, [Rejected("file", "line 1", "large", bytes(10**6))])
        assert rows(db, "SELECT name FROM positions") == [("kept",)]


def test_the_same_bad_input_is_set_aside_once(db):
    bad = Rejected("in\udcffput", "line 2", "holds \0", b"\xff\0")
    for _ in range(2):
        with db.write() as conn:
            quarantine.set_aside(conn, [bad, bad])
    with db.read() as conn:
        assert [entry.item.payload for entry in quarantine.entries(conn)] == [b"\xff\0"]


def test_a_new_file_is_private_to_its_owner(tmp_path):
    with open_database(tmp_path / "new.db"):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
