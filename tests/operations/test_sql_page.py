from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import insert, inspect, update
from sqlalchemy.exc import DBAPIError

from storage import stories
from storage.database import open_database
from storage.tables.core import headlines
from storage.tables.models import event_model_versions
from tests.docs.pages import blocks, first_column, sections
from tests.operations.news import ago

PAGE = sections("sql.md")
GRANT = "A read-only user on PostgreSQL"
RECENT = ago(hours=23)
OLD = ago(days=9).replace(hour=23)  # already the next day where the test's PostgreSQL lives
DAYS = Counter({str(OLD.date()): 5, str(RECENT.date()): 11})

EXPECTED = {
    "The top stories of the last day": [(6, 8, "Ferry raised")],
    "A story's articles, by an id that may have been merged away": [
        *((f"outlet{n}", "Ferry found") for n in range(6, 11)),
        ("outlet12", "Wreck seen"),
        ("outlet13", "Wreck seen"),
    ],
    "Which outlets are first": [("outlet1", 1), ("outlet6", 1)],
    "The stories that an outlet missed": [(6, "Ferry raised")],
    "How headlines changed": [(6, "Ferry found", "Ferry raised")],
    "Stories and their follow-ups": [("Ferry sinks", "Ferry raised")],
    "Stories that are still short of a headline": [(14, 3, "Fares rise")],
    "Articles by day": list(DAYS.items()),
    "Which methods win under the model in service": [("heady", 2)],
}


@pytest.fixture
def newsroom(db, news):
    first, second = news.story("Ferry sinks", at=OLD), news.story("Ferry found", at=RECENT)
    news.report("Ferry found", second, at=RECENT, repeat=True)
    news.merge(news.report("Wreck seen", count=2, at=RECENT + timedelta(microseconds=1)), second)
    news.report("Fares rise", count=3, at=RECENT)
    news.headline(second, "Ferry raised")
    with db.write() as conn:
        stories.link(conn, {second: first})
        models = [{"version": n, "trained_at": OLD, "active": n == 1, "report": {}} for n in (1, 2)]
        conn.execute(insert(event_model_versions), models)
        conn.execute(update(headlines).values(model_version=2))
        conn.execute(update(headlines).where(headlines.c.story_id == 6).values(model_version=1))
    return news


def test_every_view_and_column_is_described(db):
    with db.read() as conn:
        schema = inspect(conn)
        real = {v: [c["name"] for c in schema.get_columns(v)] for v in schema.get_view_names()}
    described = {name.strip("`"): first_column(text) for name, text in PAGE.items() if "`" in name}
    assert described == real


def test_every_recipe_gives_the_right_rows(db, newsroom):
    other = "-- PostgreSQL" if db.is_sqlite else "-- SQLite"
    found = {}
    for name, text in PAGE.items():
        if name != GRANT and blocks(text, "sql"):
            (query,) = (block for block in blocks(text, "sql") if not block.startswith(other))
            found[name] = newsroom.sql(query)
    found["Articles by day"] = [(str(day), count) for day, count in found["Articles by day"]]
    assert found == EXPECTED


def test_the_read_only_user_sees_the_views_and_no_secrets(postgres):
    with open_database(postgres.new_database()) as db, db.write() as conn:
        conn.exec_driver_sql(*blocks(PAGE[GRANT], "sql"))
        conn.exec_driver_sql("SET LOCAL ROLE analyst")
        for view in inspect(conn).get_view_names():
            assert conn.exec_driver_sql(f"SELECT count(*) FROM {view}").scalar() == 0
        with pytest.raises(DBAPIError, match="permission denied"):
            conn.exec_driver_sql("SELECT * FROM watches")
        conn.rollback()
