"""Notifications for people, through Apprise: Slack, email and the rest."""

import logging
import re
from urllib.parse import quote

import orjson
from apprise import Apprise, NotifyFormat

from newstext.errors import HeadwireError
from storage.watches import Destination

ARTICLES_SHOWN = 3
LONGEST_TEXT = 200  # characters of a title or an outlet's name

# Apprise escapes text for HTML and Slack, but Discord, Mattermost and others read mentions and
# Markdown in what they call plain text. So marks become look-alikes, or get a zero-width space.
_INERT = str.maketrans(
    {"*": "∗", "_": "ˍ", "~": "∼", "`": "ˋ", "|": "∣", "<": "‹", ">": "›"}
    | {"@": "@\u200b", "]": "]\u200b"}
)
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")

logging.getLogger("apprise").propagate = False  # its warnings quote addresses and tokens


def apprise_destination(address: str) -> Destination:
    service = Apprise.instantiate(address) if address.isprintable() else None
    if service is None:
        raise HeadwireError(
            "Apprise cannot use this address. It takes the likes of slack://TOKEN/CHANNEL and "
            "mailtos://USER:PASSWORD@HOST; for JSON over HTTP, use --webhook"
        )
    return Destination(str(service.service_name), address)


def send(destination: Destination, payload: bytes, timeout: float) -> str | None:
    """Why it failed, or None."""
    title, body = compose(payload)
    with Apprise(Apprise.instantiate(destination.address)).notify(
        body, title, body_format=NotifyFormat.TEXT, timeout=timeout
    ) as result:
        return None if result else f"{destination.service} could not be reached, or refused it"


def compose(payload: bytes) -> tuple[str, str]:
    """The title and the body. No line starts with feed text, where it could be a command."""
    alert = orjson.loads(payload)
    story = alert["story"]
    outlets = f"{story['source_count']} outlet{'' if story['source_count'] == 1 else 's'}"
    lines = [f"Story {story['story_id']}: {story['article_count']} articles from {outlets}"]
    lines += _link(story["url"])
    for article in alert["articles"][:ARTICLES_SHOWN]:
        source = f" ({_inert(article['source'])})" if article["source"] else ""
        lines += ["", f"• {_inert(article['title'])}{source}", *_link(article["url"])]
    return f"{alert['watch']['name']}: {_inert(story['headline'])}", "\n".join(lines)


def _inert(text: str) -> str:
    line = _CONTROLS.sub(" ", text).strip()
    return (line[:LONGEST_TEXT] + "…" * (len(line) > LONGEST_TEXT)).translate(_INERT)


def _link(url: str | None) -> list[str]:
    return [quote(url, safe="%/:?#&=+,;")] if url else []
