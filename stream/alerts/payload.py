"""What an alert says. It is fixed when queued, so every attempt sends the same bytes."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

import orjson

from storage.listing import Story
from storage.watches import Report, Watch


def encode_alert(
    watch: Watch,
    story: Story,
    matched: Sequence[Report],
    now: datetime,
    kind: str = "story.matched",
) -> bytes:
    # Not random, so that an alert owed again after a restore has the key that it had before.
    # The times tell apart watches and stories that have the same ids in another database.
    identity = f"{watch.id} {watch.created_at} {story.story_id} {story.first_published_at}"
    page = watch.page_url and f"{watch.page_url.rstrip('/')}/stories/{story.story_id}"
    alert = {
        "id": "alert_" + hashlib.sha256(identity.encode()).hexdigest()[:32],
        "type": kind,
        "timestamp": now,
        "watch": {"id": watch.id, "name": watch.name, "query": watch.query},
        "story": asdict(story) | {"url": page},
        "articles": matched,
    }
    return orjson.dumps(alert, option=orjson.OPT_UTC_Z)


def encode_sample(watch: Watch, now: datetime) -> bytes:
    story = Story(0, "This is a test of Headwire's alerts", "test", 0, 0, now, now, now, 1, None)
    return encode_alert(watch, story, [], now, kind="test")
