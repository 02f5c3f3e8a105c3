"""Feed text stays text in what Apprise really sends."""

import email
import email.policy
import socketserver
import threading

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack

from storage import watches
from stream.alerts import send_alerts
from stream.alerts.notification import apprise_destination

HOSTILE = "Strike <!channel> @everyone *now* [pay](x) <b>up</b>\r\nBcc: x\x1b[2J\u202e"
LIVE_MARKS = ("<!channel>", "@everyone", "*now*", "](x)", "<b>up", "\nBcc", "\x1b", "\u202e")


@pytest.fixture
def db_url(tmp_path):
    return str(tmp_path / "test.db")  # what is sent does not depend on the database


@pytest.fixture
def notify(db, news):
    def notify(address, title=HOSTILE):
        with db.write() as conn:
            watches.add(conn, "Ports", "strike", apprise_destination(address))
        news.story(title, url="https://news.example/a?b=1&c=@everyone<!channel>")
        send_alerts(db)
        with db.read() as conn:
            return watches.find(conn, "Ports")

    return notify


def texts(value):
    if isinstance(value, dict | list):
        return "\n".join(map(texts, value.values() if isinstance(value, dict) else value))
    return str(value)


def test_a_notification_gives_the_headline_and_links(notify, receiver):
    notify(f"json://{receiver.host}/", "Dockers' strike costs AT&T $5m")
    (sent,) = receiver.alerts
    assert sent["title"] == "Ports: Dockers' strike costs AT&T $5m"
    assert sent["message"].splitlines()[:4] == [
        "Story 1: 5 articles from 5 outlets",
        "",
        "• Dockers' strike costs AT&T $5m (outlet1)",
        "https://news.example/a?b=1&c=%40everyone%3C%21channel%3E",
    ]


@pytest.mark.parametrize(
    "address",
    [
        "slack://T0000000/B0000000/abcdefghijklmnopqrstuvwx",
        "slack://T0000000/B0000000/abcdefghijklmnopqrstuvwx?blocks=yes",
        "discord://1234567890/abcdefghijklmnopqrstuvwx",
        "mmost://{host}/abcdefghijklmnopqrstuvwx",
        "json://{host}/?format=html",
    ],
)
def test_chat_services_get_no_mentions_or_markup(notify, receiver, monkeypatch, address):
    monkeypatch.setattr(NotifySlack, "webhook_url", receiver.url)
    monkeypatch.setattr(NotifyDiscord, "notify_url", receiver.url)
    notify(address.format(host=receiver.host))
    sent = texts(receiver.alerts)
    assert "Strike" in sent
    assert [mark for mark in LIVE_MARKS if mark in sent] == []


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper() == b"DATA\r\n":
                self.wfile.write(b"354 go on\r\n")
                self.server.mail = b"".join(iter(self.rfile.readline, b".\r\n"))
            self.wfile.write(b"250 ok\r\n")


def test_an_email_gets_no_extra_header_or_html(notify):
    with socketserver.TCPServer(("127.0.0.1", 0), Smtp) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        port = server.server_address[1]
        watch = notify(f"mailto://127.0.0.1:{port}?from=wire@desk.example&to=me@desk.example")
    assert watch.pending == 0
    mail = email.message_from_bytes(server.mail, policy=email.policy.default)
    assert mail["Subject"].startswith("Ports: Strike")
    assert "Bcc" not in mail
    assert [mark for mark in LIVE_MARKS if mark in mail.get_body().get_content()] == []


def test_a_refusal_stays_in_the_outbox(notify, receiver):
    receiver.status = 500
    watch = notify(f"json://{receiver.host}/")
    assert (watch.pending, watch.last_error) == (1, "JSON could not be reached, or refused it")
