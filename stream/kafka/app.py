"""A role's Faust app: its agent decodes and merges the topics, and feeds the role in batches.

Faust acknowledges messages even when an agent raises, so here it acknowledges none. An offset is
committed only once the role says that its message is stored.
"""

import asyncio
import time
from collections.abc import AsyncIterable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

import faust
from aiokafka.errors import KafkaError
from faust.app import BootStrategy
from faust.tables import TableManager

from stream.kafka.merge import Merge
from stream.kafka.messages import (
    FROM_FILE,
    Delivery,
    Offsets,
    Partition,
    Record,
    Request,
    Subscription,
)
from stream.kafka.transport import REBALANCE_SECONDS, Transport

T = TypeVar("T")

READ_AHEAD = 4_000  # messages, over all partitions
LONGEST_BATCHING_SECONDS = 1.0
JOIN_SECONDS = 2 * REBALANCE_SECONDS


class _NoProducer(BootStrategy):
    enable_kafka_producer = False


class _NoTables(TableManager):
    async def on_start(self) -> None:
        """As Faust's, without its second of waiting for tables to be declared."""
        await self._update_channels()
        await self.recovery.start()


class RoleApp(faust.App, Generic[T]):
    BootStrategy = _NoProducer

    def __init__(self, subscription: Subscription[T]) -> None:
        super().__init__(
            subscription.settings.group(subscription.role),
            loop=asyncio.get_running_loop(),
            broker=[f"kafka://{address}" for address in subscription.settings.brokers],
            key_serializer="raw",
            value_serializer="raw",
            web_enabled=False,
            topic_disable_leader=True,
            topic_allow_declare=False,
            stream_recovery_delay=0,
            stream_wait_empty=False,
            TableManager=_NoTables,
        )
        self.subscription = subscription
        self.merge = Merge[T]((), READ_AHEAD)
        self.arrived, self.taken = asyncio.Event(), asyncio.Event()
        self._failure: BaseException | None = None
        self._settled_at = time.monotonic()
        self._has_joined = False
        self._commits: dict[Partition, int] = {}
        self._committing: asyncio.Task[None] | None = None
        self.agent(self.topic(*subscription.topics, acks=False), name="read")(self._read)

    async def serve(self, role: Connection) -> None:
        """Answers the role's requests until it has had enough, or is gone."""
        starting = asyncio.create_task(self.start())
        while True:
            request: Request = await asyncio.to_thread(role.recv)
            self._commit_soon(request.done)
            if request.seconds is None:
                return
            delivery = await self._gather(request.seconds)
            if starting.done():
                starting.result()
            self._check()
            await asyncio.to_thread(role.send, delivery)

    async def _read(self, stream: Any) -> None:
        events: AsyncIterable[Any] = stream.events()
        try:
            async for event in events:
                message = event.message
                if message.generation_id == self.consumer_generation_id:
                    from_file = FROM_FILE in (message.headers or ())
                    sent = message.timestamp or 0.0
                    record = Record(message.tp, message.offset, message.value, sent, from_file)
                    self.merge.add(message.tp, message.offset, *self.subscription.decode(record))
                    if self.merge.is_complete(message.tp):
                        self.arrived.set()
        except Exception as error:  # Faust would restart the agent, and skip the message
            self._failure = error

    async def _gather(self, seconds: float) -> Delivery[T]:
        items: list[T] = []
        offsets: dict[Partition, int] = {}
        size, started = self.subscription.batch_size, time.monotonic()
        while True:
            self.arrived.clear()
            part = self.merge.take(size - len(items))
            self.taken.set()
            items += part.items
            offsets |= {Partition(*tp): offset for tp, offset in part.offsets.items()}
            left = started + (LONGEST_BATCHING_SECONDS if items else seconds) - time.monotonic()
            if len(items) == size or left <= 0 or (offsets and self.merge.is_drained()):
                return Delivery(items, offsets)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.arrived.wait(), left)

    def _check(self) -> None:
        if failure := self._failure or self.crash_reason:
            raise failure
        if self._has_joined and not self.rebalancing:
            self._settled_at = time.monotonic()
        elif time.monotonic() - self._settled_at > JOIN_SECONDS:
            raise KafkaError("could not join the consumer group")

    def _commit_soon(self, done: Offsets) -> None:
        self._commits |= done
        if self._commits and (self._committing is None or self._committing.done()):
            self._committing = asyncio.create_task(self._commit())

    async def _commit(self) -> None:
        thread: Any = self.consumer._thread  # type: ignore[attr-defined]
        while offsets := self._commits:
            self._commits = {}
            with suppress(KafkaError):  # at worst the messages are read again, to no effect
                await thread.call_thread(thread.commit_offsets, offsets)

    async def leave(self) -> None:
        if self._committing:
            await self._committing
        thread: Any = self.consumer._thread  # type: ignore[attr-defined]
        await thread.call_thread(thread._ensure_consumer()._coordinator._maybe_leave_group)

    async def _on_partitions_revoked(self, revoked: Any) -> None:
        if self._has_joined and self.subscription.starts is not None:
            # Its starts are out of date, and its role may have lost the lease: it must not rejoin.
            self._failure = KafkaError("the consumer group changed")
            await asyncio.Event().wait()
        await super()._on_partitions_revoked(revoked)

    async def _on_partitions_assigned(self, assigned: Any, generation_id: int = 0) -> None:
        self.merge = Merge(assigned, READ_AHEAD)
        self._has_joined = True
        await super()._on_partitions_assigned(assigned, generation_id)

    def _new_transport(self) -> Transport:
        return Transport(self.conf.broker_consumer, self)

    def _create_directories(self) -> None:
        """There are no tables, so no data folder is needed."""
