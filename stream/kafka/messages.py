"""What travels on the topics, and between a role and its Faust app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, NamedTuple, TypeVar

from newstext.article import Article, Rejected
from newstext.identity import identity
from newstext.records import MAX_RECORD_BYTES, decode_article, encode_article
from stream.kafka.settings import KafkaSettings

T = TypeVar("T")

FROM_FILE = ("headwire-origin", b"file")  # the header of what `publish` sends


class Partition(NamedTuple):
    topic: str
    partition: int


Offsets = Mapping[Partition, int]  # for each partition, the offset to read next


class Record(NamedTuple):
    partition: Partition
    offset: int
    value: bytes | None
    sent: float  # Unix seconds
    from_file: bool


class Arrival(NamedTuple):
    item: Article | Rejected
    sent: float
    from_file: bool


@dataclass(frozen=True, slots=True)
class Subscription(Generic[T]):
    settings: KafkaSettings
    role: str
    topics: tuple[str, ...]
    partitions: int
    decode: Callable[[Record], tuple[T, float | None]]  # an item, and the time to merge it by
    batch_size: int
    starts: Offsets | None = None  # None: wherever the group has got to


class Request(NamedTuple):
    done: Offsets  # stored since the last request, so safe to commit
    seconds: float | None  # how long to wait for items; None commits and ends the app


@dataclass(frozen=True, slots=True)
class Delivery(Generic[T]):
    items: list[T]
    offsets: Offsets  # of the partitions that have moved on


def article_message(article: Article) -> tuple[bytes, bytes]:
    """Keyed by identity, so that an edit follows its article into the same partition."""
    return identity(article).hex().encode(), encode_article(article)


def decode_arrival(fields: Mapping[str, str], record: Record) -> tuple[Arrival, float | None]:
    topic, index = record.partition
    now = None if record.from_file else datetime.now(UTC)
    place = f"partition {index} offset {record.offset}"
    item = decode_article(record.value, topic, place, fields, now)
    if isinstance(item, Rejected) and record.value and len(record.value) <= MAX_RECORD_BYTES:
        item = replace(item, payload=record.value)  # whole, as the topic will not keep it for good
    published = item.published if isinstance(item, Article) else None
    time = published.timestamp() if published else None
    return Arrival(item, record.sent, record.from_file), time


def job_message(story_id: int) -> tuple[bytes, bytes]:
    return b"%d" % story_id, b"%d" % story_id


def decode_job(record: Record) -> tuple[int | None, float]:
    value = record.value or b""
    return int(value) if value.isdigit() and len(value) < 19 else None, record.sent
