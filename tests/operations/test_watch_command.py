import json
import shlex

import pytest
from standardwebhooks import Webhook

from stream.alerts import send_alerts
from tests.docs.pages import ROOT, blocks, sections
from tests.operations.news import ago


def test_a_watch_is_added_tried_listed_and_removed(headwire, db_url, receiver):
    def watch(*arguments, status=0):
        return headwire("watch", *arguments, "--db", db_url, status=status)

    secret = watch("add", "port -wine", "--name", "Ports", "--webhook", receiver.url).stdout.strip()
    watch("test", "Ports")
    ((_, headers, body),) = receiver.requests
    assert Webhook(secret).verify(body, headers)["type"] == "test"
    assert "already a watch" in watch("add", "Ports", status=1).stderr
    table, lines = watch("list").stdout, watch("list", "--json").stdout
    assert "port -wine" in table
    assert json.loads(lines)["service"] == "webhook"
    assert not any(hidden in table + lines for hidden in (secret, "s3cr3t", "127.0.0.1"))
    watch("remove", "1")
    assert "no watch" in watch("remove", "Ports", status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--", "-only -exclusions"],
        ["port", "--name", "two\nlines"],
        ["port", "--webhook", "desk.example/s3cr3t"],
        ["port", "--webhook", ""],
        ["port", "--webhook", "http://127.0.0.1/", "--secret", "whsec_s3cr3t!"],
        ["port", "--notify", "nosuch://s3cr3t"],
        ["port", "--notify", "slack://s3cr3t!/a/b"],
        ["port", "--page-url", "javascript:alert(1)"],
    ],
)
def test_a_bad_watch_is_refused_in_one_line(headwire, tmp_path, arguments):
    error = headwire("watch", "add", *arguments, status=2).stderr
    assert error.count("\n") == 1
    assert "s3cr3t" not in error
    assert not (tmp_path / "headwire.db").exists()


def test_apprise_logs_no_address(headwire, receiver):
    receiver.status = 403
    headwire("watch", "add", "port", "--notify", f"json://me:s3cr3t@{receiver.host}/s3cr3t")
    error = headwire("watch", "test", "port", status=1).stderr
    assert error.count("\n") == 1
    assert "s3cr3t" not in error


def test_the_daemon_alerts_once_on_fresh_news_and_replay_never(headwire, db_url, receiver):
    def replay(title, lead, published):
        lines = [
            {"title": title, "text": lead, "source": f"outlet{n}", "published": str(published)}
            for n in range(5)
        ]
        headwire("replay", "-", "--db", db_url, input="\n".join(map(json.dumps, lines)))

    headwire("watch", "add", "strike", "--webhook", receiver.url, "--db", db_url)
    replay("Nurses strike in Velden", "Nurses in Velden began a strike over pay.", ago(days=3))
    replay("Dockers strike at Port Ansel", "Dockers walked out at Port Ansel.", ago(hours=2))
    assert receiver.requests == []
    for _ in range(2):
        headwire("run", "--once", "--db", db_url)
    assert [alert["articles"][0]["title"] for alert in receiver.alerts] == [
        "Dockers strike at Port Ansel"
    ]


def test_the_manual_shows_what_a_webhook_gets(db, news, watch, receiver):
    def keys(value):
        if isinstance(value, list):
            return keys(value[0])
        return {key: keys(item) for key, item in value.items()} if isinstance(value, dict) else None

    watch("strike")
    news.story("Dockers strike")
    send_alerts(db)
    (example,) = blocks(sections("alerts.md")["Webhooks"], "json")
    assert keys(receiver.alerts) == keys(json.loads(example))


def test_the_manual_s_commands_run(headwire):
    (script,) = blocks((ROOT / "docs/alerts.md").read_text(), "sh")
    for line in script.splitlines():
        headwire(*shlex.split(line)[1:])
    assert json.loads(headwire("watch", "list", "--json").stdout)["name"] == "Ports"
