from datetime import UTC, datetime

import orjson
import pytest
from sqlalchemy import delete, insert, text, update

from newstext.errors import HeadwireError
from storage import leases, models
from storage.headlines import save_patterns
from storage.tables.core import stories, story_patterns
from storage.tables.models import event_model_versions
from stream import training
from stream.active_models import ActiveModels
from stream.training import retrain, split
from tests.heady.weddings import LAWSUIT, WEDDING, groups_of

STORIES = range(1, 61)


@pytest.fixture(scope="module")
def weddings(collect):
    return dict(zip(STORIES, groups_of(collect, WEDDING, len(STORIES)), strict=True))


@pytest.fixture(scope="module")
def lawsuits(collect):
    return dict(zip(STORIES, groups_of(collect, LAWSUIT, len(STORIES)), strict=True))


def store(db, patterns):
    now = datetime.now(UTC)
    row = {"version": 1, "article_count": 5, "source_count": 5}
    row |= {"first_published_at": now, "last_published_at": now}
    with db.write() as conn:
        conn.execute(delete(story_patterns))
        conn.execute(delete(stories))
        conn.execute(insert(stories), [row | {"id": story} for story in patterns])
        save_patterns(conn, patterns)


def active(db):
    with db.read() as conn:
        return conn.scalars(text("SELECT version FROM event_models WHERE active")).all()


def is_held_out(story):
    return bool(split({2: b"x", story: b"y"})[1])


def test_with_no_stories_it_says_why(db):
    with pytest.raises(HeadwireError, match="nothing to train on"):
        retrain(db)


@pytest.mark.parametrize("held_out", [False, True])
def test_the_first_model_is_promoted_even_from_one_story(db, weddings, held_out):
    story = next(story for story in STORIES if is_held_out(story) == held_out)
    store(db, {story: weddings[story]})
    assert retrain(db)[1].stories == 1
    assert active(db) == [1]


def test_a_worker_follows_a_better_model_and_a_rollback(db, weddings, lawsuits):
    worker = ActiveModels()

    def knows_lawsuits():
        with db.read() as conn:
            worker.refresh(conn)
        return "[1] sue [2]" in worker.models.events.patterns

    store(db, weddings)
    retrain(db)
    assert not knows_lawsuits()
    store(db, lawsuits)
    version, report = retrain(db)
    assert (version, active(db)) == (2, [2])
    assert report.score > report.rival_score
    assert knows_lawsuits()
    assert worker.models.topics is not None
    with db.write() as conn:
        assert models.roll_back(conn) == 1
    assert not knows_lawsuits()


def test_a_model_that_explains_held_out_stories_worse_is_not_promoted(db, weddings, lawsuits):
    store(db, weddings)
    retrain(db)
    store(db, {story: (weddings if is_held_out(story) else lawsuits)[story] for story in STORIES})
    version, report = retrain(db)
    assert (version, report.promoted, active(db)) == (2, False, [1])
    with db.read() as conn:
        assert models.untrained_since(conn) is None  # so the daemon does not try again at once


def test_a_crash_while_storing_leaves_the_old_model_serving(db, weddings, monkeypatch):
    store(db, weddings)
    retrain(db)
    monkeypatch.setattr(models, "replace_topic_model", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        retrain(db)
    with db.read() as conn:
        assert [(known.version, known.active) for known in models.history(conn)] == [(1, True)]


def test_a_trainer_that_lost_its_lease_stores_nothing(db, weddings):
    store(db, weddings)
    with db.write() as conn:
        stale = leases.acquire(conn, "train")
        stale.release(conn)
        leases.acquire(conn, "train")
    with pytest.raises(leases.LeaseLost):
        retrain(db, stale)
    assert active(db) == []


def test_a_model_promoted_meanwhile_is_the_one_to_beat(db, weddings, lawsuits, monkeypatch):
    store(db, {story: (weddings if is_held_out(story) else lawsuits)[story] for story in STORIES})
    judge = training._judge

    def judge_and_be_overtaken(*arguments):
        verdict = judge(*arguments)
        monkeypatch.undo()
        store(db, weddings)
        retrain(db)
        return verdict

    monkeypatch.setattr(training, "_judge", judge_and_be_overtaken)
    assert not retrain(db)[1].promoted
    assert active(db) == [1]


def test_a_damaged_model_is_replaced(db, weddings):
    store(db, weddings)
    retrain(db)
    with db.write() as conn:
        conn.execute(update(event_model_versions).values(data=b"torn"))
    retrain(db)
    assert active(db) == [2]


def test_only_the_latest_models_are_kept(db, weddings):
    store(db, weddings)
    for _ in range(models.KEPT_MODELS + 2):
        retrain(db)
    with db.write() as conn:
        assert [known.version for known in models.history(conn) if not known.kept] == [1, 2]
        with pytest.raises(HeadwireError, match="choose from 3, "):
            models.roll_back(conn, 1)


def test_the_commands_train_list_and_roll_back(db, db_url, weddings, headwire):
    def run(*arguments, **settings):
        return headwire(*arguments, "--db", db_url, **settings)

    assert "no trained model" in run("events").stderr
    store(db, weddings)
    assert "now in service" in run("train").stdout
    assert "tie knot with" in run("events", "marry").stdout
    event = orjson.loads(run("events", "--json", "--limit", 1).stdout)
    assert event["stories"] > 1
    assert "no model from before" in run("models", "rollback", status=1).stderr
    retrain(db)
    run("models", "rollback")
    listed = map(orjson.loads, run("models", "list", "--json").stdout.splitlines())
    assert [(model["version"], model["active"]) for model in listed] == [(1, True), (2, False)]
    assert "in service" in run("models", "list").stdout
