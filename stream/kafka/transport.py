"""Faust's aiokafka transport, with what its settings do not reach.

These classes override private methods, which is why Faust is pinned to one minor version.
"""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from aiokafka import AIOKafkaConsumer, TopicPartition
from faust.transport.drivers import aiokafka as driver

from stream.kafka.messages import Offsets
from stream.kafka.security import connection_arguments

if TYPE_CHECKING:
    from stream.kafka.app import RoleApp

SESSION_SECONDS = 6  # the least that a broker allows by default: a dead worker is missed this soon
HEARTBEAT_SECONDS = 0.5  # also how soon a worker hears that another has joined or left
REBALANCE_SECONDS = 20
FETCH_WAIT_SECONDS = 0.2  # a fetch for idle partitions holds up the next one for busy partitions
FETCH_BYTES = 8 * 2**20  # shared between the partitions
PARTITION_FETCH_BYTES = (32 * 2**10, 2**20)  # the least and the most for one
METADATA_SECONDS = 10


class ConsumerThread(driver.AIOKafkaConsumerThread):
    def _create_worker_consumer(self, transport: object) -> Any:
        subscription = cast("RoleApp[object]", self.app).subscription
        least, most = PARTITION_FETCH_BYTES
        return AIOKafkaConsumer(
            **connection_arguments(subscription.settings),
            group_id=self.app.conf.id,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            isolation_level="read_committed",  # Faust would also read aborted transactions
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=int(HEARTBEAT_SECONDS * 1000),
            rebalance_timeout_ms=REBALANCE_SECONDS * 1000,
            max_poll_interval_ms=2**31 - 1,  # a role may wait on the database for any time
            fetch_max_wait_ms=int(FETCH_WAIT_SECONDS * 1000),
            max_partition_fetch_bytes=min(most, max(least, FETCH_BYTES // subscription.partitions)),
            metadata_max_age_ms=METADATA_SECONDS * 1000,
        )

    async def seek_to_committed(self) -> Any:
        """Faust calls this on assignment. SQL, not the group, knows where the clusterer is."""
        starts = cast("RoleApp[object]", self.app).subscription.starts
        if starts is None:
            await super().seek_to_committed()
        else:
            await self.seek_wait({tp: starts[tp] for tp in self._ensure_consumer().assignment()})
        return {}  # or Faust would drop the messages of a log that was cut back, as seen before

    async def fetch(self, wanted: set[Any]) -> tuple[Any, dict[Any, tuple[int, int]]]:
        """Records of the wanted partitions, and the position and end of each where known."""
        consumer = self._ensure_consumer()
        records = await self._fetch_records(consumer, wanted, FETCH_WAIT_SECONDS)
        assignment = consumer._subscription.subscription.assignment
        states = {tp: assignment.state_value(tp) for tp in assignment.tps}
        return records, {
            tp: (state.position, state.lso)
            for tp, state in states.items()
            if state.has_valid_position and state.lso is not None
        }

    async def commit_offsets(self, offsets: Offsets) -> None:
        consumer = self._ensure_consumer()
        owned = consumer.assignment()
        await consumer.commit({TopicPartition(*p): n for p, n in offsets.items() if p in owned})

    def on_crash(self, msg: str, *fmt: Any, **kwargs: Any) -> None:
        """Faust would print a traceback; the role logs the reason instead."""


class Consumer(driver.Consumer):
    _thread: ConsumerThread

    def _new_consumer_thread(self) -> ConsumerThread:
        return ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    async def _getmany(self, active_partitions: Any, timeout: float) -> Mapping[Any, Any]:
        """Fetches only where the merge has room. Pausing a partition would drop its records."""
        app = cast("RoleApp[object]", self.app)
        merge = app.merge
        app.taken.clear()
        wanted = {tp for tp in active_partitions if merge.has_room(tp)}
        if not wanted:
            await asyncio.wait([asyncio.ensure_future(app.taken.wait())], timeout=timeout)
            return {}
        records, progress = await self._thread.call_thread(self._thread.fetch, wanted)
        if merge is not app.merge:  # they were fetched for the assignment before this one
            return {}
        for tp in wanted & progress.keys():
            merge.expect(tp, (record.offset for record in records.get(tp, ())), *progress[tp])
        app.arrived.set()
        return cast(Mapping[Any, Any], records)

    def on_buffer_full(self, tp: Any) -> None:
        """The merge bounds what is fetched, so Faust need not pause anything."""

    def verify_event_path(self, now: float, tp: Any) -> None:
        """The roles watch their own lag."""


class Transport(driver.Transport):
    Consumer = Consumer
