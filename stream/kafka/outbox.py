"""Moving headline jobs and announcements from SQL to their topics.

Each is sent and marked as sent inside one write transaction. Writers take turns, so any process
may do this and announcements still keep their order; a failure repeats a message, never loses it.
"""

from storage import announcements, jobs
from storage.database import Database
from storage.jobs import Pace
from stream.kafka.broker import Broker
from stream.kafka.messages import job_message

BATCH_MESSAGES = 1_000
ACKNOWLEDGE_SECONDS = 5  # other writers wait this long at worst, well within a lease's life


def relay(db: Database, broker: Broker, pace: Pace) -> None:
    """Empties both outboxes."""
    while _send_announcements(db, broker):
        pass
    while _send_jobs(db, broker, pace):
        pass


def _send_announcements(db: Database, broker: Broker) -> bool:
    with db.read() as conn:  # an idle daemon should not take the write lock
        if not announcements.oldest(conn, 1):
            return False
    broker.connect_producer()
    with db.write() as conn:
        if pending := announcements.oldest(conn, BATCH_MESSAGES):
            messages = [(b"%d" % entry.story_id, entry.payload) for entry in pending]
            broker.send(broker.settings.headlines_topic, messages, seconds=ACKNOWLEDGE_SECONDS)
            announcements.remove_through(conn, pending[-1].id)
    return len(pending) == BATCH_MESSAGES


def _send_jobs(db: Database, broker: Broker, pace: Pace) -> bool:
    with db.read() as conn:
        if not jobs.available(conn, 1, None, pace):
            return False
    broker.connect_producer()
    with db.write() as conn:
        story_ids = jobs.available(conn, BATCH_MESSAGES, None, pace)
        messages = map(job_message, story_ids)
        broker.send(broker.settings.jobs_topic, messages, seconds=ACKNOWLEDGE_SECONDS)
        jobs.claim(conn, story_ids)
    return len(story_ids) == BATCH_MESSAGES
