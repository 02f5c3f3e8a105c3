import json
import re

import pytest

from storage.database import open_database
from tests.docs.reader import script_of
from tests.kafka import topics
from tests.news import FERRY, LAWSUIT, reports, rows, write_articles

ferry, lawsuit = reports(FERRY, "ferry"), reports(LAWSUIT, "lawsuit")


@pytest.fixture
def flags(kafka):
    return ["--kafka", kafka.brokers[0], "--kafka-prefix", kafka.prefix]


def test_a_published_file_becomes_headlines_in_sql_and_on_the_topic(
    headwire, flags, kafka, postgres, tmp_path
):
    url, path = postgres.new_database(), tmp_path / "news.jsonl"
    write_articles(path, (ferry + lawsuit)[::-1])
    for _ in range(2):
        headwire("publish", path, *flags)
    done = headwire("run", "--once", "--db", url, *flags)
    assert "level=warning" not in done.stderr
    sent = [json.loads(value) for _, value in topics.consume(kafka, kafka.articles_topic)]
    times = [message["published"] for message in sent[: len(sent) // 2]]
    assert times == sorted(times)
    with open_database(url) as db:
        assert len(rows(db, "SELECT * FROM story_articles")) == len(ferry + lawsuit)
        current = rows(db, "SELECT story_id, headline, article_count FROM story_headlines")
    assert len(current) == 2
    messages = topics.announced(kafka)
    assert {(m["story_id"], m["headline"], m["article_count"]) for m in messages} == set(current)
    assert {(m["type"], m["revision"]) for m in messages} == {("headline", 1)}
    assert list(tmp_path.iterdir()) == [path]


def test_a_wrong_field_mapping_is_put_right_from_the_quarantine(headwire, flags, kafka, tmp_path):
    name = f"{kafka.prefix}.wire"
    topics.create_topic(kafka, name, 3)
    values = [
        json.dumps({"head": a.title, "meta": {"by": a.source}, "page": "x" * 70_000}).encode()
        for a in ferry
    ]
    mapping = ["--field", "title=head", "--field", "source=meta.by"]
    run = ["run", "--once", "--roles", "cluster", "--kafka-topic", name, *flags]
    topics.produce(kafka, name, [*values[:6], b"\x1b[2Jjunk"], partition=2)
    headwire(*run)
    listed = headwire("quarantine", "list").stdout
    assert f"{name}  partition 2 offset 6" in listed
    assert "\x1b" not in listed
    assert "6 queued" in headwire("quarantine", "retry", *mapping).stderr
    topics.produce(kafka, name, values[6:])
    headwire(*run, *mapping)
    with open_database(tmp_path / "headwire.db") as db:
        stored = rows(db, "SELECT title, source FROM story_articles")
    assert set(stored) == {(article.title, article.source) for article in ferry}
    left = json.loads(headwire("quarantine", "list", "--json").stdout)
    assert left["payload"] == "\x1b[2Jjunk"
    headwire("quarantine", "drop", status=2)
    headwire("quarantine", "drop", left["id"], 999, status=1)
    headwire("quarantine", "drop", left["id"])
    assert headwire("quarantine", "list", "--json").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--kafka HOST:PORT"),
        (["--kafka", "kafka://desk:hunter2@127.0.0.1"], "HOST:PORT"),
        (["--kafka", "127.0.0.1:1", "--kafka-password", "hunter2"], "go together"),
        (["--kafka", "127.0.0.1:1", "--kafka-topic", "a/b"], "only letters"),
        (["--kafka", "127.0.0.1:1", "--kafka-topic", "headwire.jobs"], "other things"),
    ],
)
def test_a_wrong_option_is_named_without_its_secret(headwire, arguments, message):
    error = headwire("publish", "news.jsonl", *arguments, status=2).stderr
    assert message in error
    assert "hunter2" not in error


def test_the_manuals_commands_work_in_order(shell, kafka, postgres):
    url = postgres.new_database()
    script = re.sub(r"[\w.]+:9092", kafka.brokers[0], script_of("docs/kafka.md"))
    shell(re.sub(r"postgresql://\S+", url, script), HEADWIRE_KAFKA_PREFIX=kafka.prefix)
    with open_database(url) as db:
        assert len(rows(db, "SELECT * FROM story_headlines")) == 2
