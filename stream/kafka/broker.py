"""Producing and administration, through kafka-python."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self

import structlog
from kafka import KafkaAdminClient, KafkaProducer, TopicPartition, errors
from kafka.admin import MemberToRemove, OffsetSpec

from stream.kafka.errors import FAILURES, ConnectionLog, explain
from stream.kafka.messages import Partition
from stream.kafka.security import connection_arguments
from stream.kafka.settings import KafkaSettings

CONNECT_SECONDS = 5
REQUEST_SECONDS = 10
SILENCE_SECONDS = 15  # the longest wait for the next acknowledgement
SURVEY_SECONDS = 2.0  # how often a role looks at its topics' ends
BATCH_BYTES = 256 * 1024
JOB_PARTITIONS = 24  # the most worker processes that get work; 2, 3, 4, 6, 8 or 12 share evenly
_COORDINATOR_STARTING = (
    errors.CoordinatorLoadInProgressError,
    errors.CoordinatorNotAvailableError,
    errors.NotCoordinatorError,
)

log = structlog.get_logger()
# Its errors reach the log through ours, once, and not at every attempt to reconnect.
_library_log = logging.getLogger("kafka")
_library_log.propagate = False


@dataclass(frozen=True, slots=True)
class Extent:
    """What a partition holds now."""

    name: str  # differs for a topic that was deleted and made again, or is on another cluster
    start: int
    end: int

    def resume_at(self, offset: int | None) -> int:
        """An offset past the end means that the log was cut back, so it is read again."""
        return offset if offset is not None and self.start <= offset <= self.end else self.start


class Broker:
    """One thread's connections. They are made on first use, and made anew after a failure."""

    def __init__(self, settings: KafkaSettings, topics: Sequence[str]) -> None:
        self.settings = settings
        self._topics = list(topics)
        self._admin: Any = None
        self._producer: Any = None

    def connect(self) -> None:
        """Also creates the topics that are missing."""
        if self._admin is None:
            with self._explaining():
                self._admin = self._open(_Admin)
                self._create_topics()

    def connect_producer(self) -> None:
        self.connect()
        if self._producer is None:
            with self._explaining():
                self._producer = self._open(
                    KafkaProducer,
                    batch_size=BATCH_BYTES,
                    linger_ms=10,
                    max_block_ms=CONNECT_SECONDS * 1000,
                    allow_auto_create_topics=False,
                    metrics_enabled=False,
                )

    def send(
        self,
        topic: str,
        messages: Iterable[tuple[bytes, bytes]],
        headers: Sequence[tuple[str, bytes]] = (),
        seconds: float = SILENCE_SECONDS,
    ) -> None:
        """Returns once the brokers have acknowledged every (key, value)."""
        self.connect_producer()
        with self._explaining():
            sent = [self._producer.send(topic, v, k, list(headers)) for k, v in messages]
            for future in sent:
                future.get(seconds)

    def extents(self, topics: Sequence[str]) -> dict[Partition, Extent]:
        self.connect()
        with self._explaining():
            names = {}
            for topic in self._admin.describe_topics(list(topics)):
                _check(topic)
                # Brokers before 2.8 give topics no id.
                life = topic.get("topic_id") or self._admin.describe_cluster()["cluster_id"]
                for index in (partition["partition_index"] for partition in topic["partitions"]):
                    names[TopicPartition(topic["name"], index)] = f"{topic['name']} {life} {index}"
            starts, ends = (
                self._admin.list_partition_offsets(dict.fromkeys(names, spec), "read_committed")
                for spec in (OffsetSpec.EARLIEST, OffsetSpec.LATEST)
            )
        return {Partition(*p): Extent(names[p], starts[p].offset, ends[p].offset) for p in names}

    def committed(self, group: str) -> Mapping[Partition, int]:
        self.connect()
        with self._explaining():
            offsets = _ask_coordinator(lambda: self._admin.list_group_offsets(group))[group]
        return {Partition(*partition): found.offset for partition, found in offsets.items()}

    def empty_group(self, group: str) -> None:
        """Removes the members now, where the broker would wait for their sessions to run out."""
        self.connect()
        with self._explaining():
            found = _ask_coordinator(lambda: self._admin.describe_groups([group]))[group]
            members = [MemberToRemove(member["member_id"]) for member in found["members"]]
            self._admin.remove_group_members(group, members)

    def close(self) -> None:
        admin, producer, self._admin, self._producer = self._admin, self._producer, None, None
        if admin:
            admin.close()
        if producer:
            try:
                producer.close(timeout=0)
            except errors.KafkaTimeoutError:  # it leaves its thread running if it cannot flush
                producer._sender.force_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self, client: Any, **options: object) -> Any:
        attempts = ConnectionLog()
        _library_log.addHandler(attempts)
        try:
            return client(
                **connection_arguments(self.settings),
                bootstrap_timeout_ms=CONNECT_SECONDS * 1000,
                request_timeout_ms=REQUEST_SECONDS * 1000,
                reconnect_backoff_max_ms=1000,
                **options,
            )
        except errors.KafkaTimeoutError as error:
            raise attempts.cause or error from None
        finally:
            _library_log.removeHandler(attempts)

    def _create_topics(self) -> None:
        """Asks first, since a user who may read a topic is often not allowed to create it."""
        layouts: dict[str, dict[str, object]] = {
            self.settings.articles_topic: {"num_partitions": 1},
            self.settings.jobs_topic: {"num_partitions": JOB_PARTITIONS},
            self.settings.headlines_topic: {"configs": {"cleanup.policy": "compact"}},
        }
        missing = {
            topic["name"]: layouts.get(topic["name"], {})
            for topic in self._admin.describe_topics(self._topics)
            if topic["error_code"] == errors.UnknownTopicOrPartitionError.errno
        }
        if missing:
            for topic in self._admin.create_topics(missing, raise_errors=False)["topics"]:
                if topic["error_code"] != errors.TopicAlreadyExistsError.errno:
                    _check(topic)
                    log.info("created a topic", topic=topic["name"])
            self._admin.wait_for_topics(missing)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            self.close()
            raise explain(error, self.settings) from error


class _Admin(KafkaAdminClient):  # type: ignore[misc]
    def __init__(self, **options: object) -> None:
        try:
            super().__init__(**options)
        except errors.KafkaError:
            self._closed = False  # or each failed attempt leaves a thread and its sockets behind
            self.close()
            raise


def _ask_coordinator(ask: Callable[[], Any]) -> Any:
    """A broker sets up its group coordinator when first asked, which is no cause for a warning."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while time.monotonic() < deadline:
        with suppress(*_COORDINATOR_STARTING):
            return ask()
        time.sleep(0.1)
    return ask()


def _check(topic: Mapping[str, Any]) -> None:
    if topic["error_code"]:
        raise errors.for_code(topic["error_code"])(f"topic {topic['name']}")
