"""Merging partitions by event time, so that none runs ahead of the others."""

import heapq
from collections import deque
from collections.abc import Iterable
from itertools import islice
from statistics import median_low
from typing import Generic, TypeVar

from stream.kafka.messages import Delivery, Partition

T = TypeVar("T")

# A partition's time is the median of this many messages, so a few wrong dates cannot hold it back.
LOOKAHEAD = 15


class _Lane(Generic[T]):
    def __init__(self) -> None:
        self.entries: deque[tuple[int, T]] = deque()
        self.times: deque[float | None] = deque()
        self.expected: deque[int] = deque()  # the offsets that are fetched, but not yet added
        self.position = 0  # where the next fetch starts
        self.at_end = False
        self.delivered = 0

    def is_waiting(self) -> bool:
        """Whether its next messages, which may be older than any at hand, are yet to come."""
        return len(self.entries) < LOOKAHEAD and (bool(self.expected) or not self.at_end)

    def time(self) -> float:
        head = self.times[0]
        if head is None:  # it stays behind the message that it followed
            return float("-inf")
        return min(head, median_low(t for t in islice(self.times, LOOKAHEAD) if t is not None))


class Merge(Generic[T]):
    """Keeps the order within each partition, so one offset tells what has been delivered."""

    def __init__(self, partitions: Iterable[Partition], capacity: int) -> None:
        self._lanes = {partition: _Lane[T]() for partition in partitions}
        self._share = max(2 * LOOKAHEAD, capacity // max(1, len(self._lanes)))

    def has_room(self, partition: Partition) -> bool:
        lane = self._lanes[partition]
        return len(lane.entries) + len(lane.expected) < self._share

    def is_drained(self) -> bool:
        return not any(lane.entries or lane.is_waiting() for lane in self._lanes.values())

    def is_complete(self, partition: Partition) -> bool:
        return not self._lanes[partition].expected

    def expect(self, partition: Partition, offsets: Iterable[int], position: int, end: int) -> None:
        """The position can lie past the last message: transactions leave gaps in the offsets."""
        lane = self._lanes[partition]
        lane.position, lane.at_end = position, position >= end
        lane.expected.extend(offsets)

    def add(self, partition: Partition, offset: int, item: T, time: float | None) -> None:
        lane = self._lanes[partition]
        if not lane.expected or lane.expected.popleft() != offset:
            raise LookupError(f"a message of {partition} was dropped before offset {offset}")
        lane.entries.append((offset, item))
        lane.times.append(time)

    def take(self, limit: int) -> Delivery[T]:
        """The oldest items, as far as no partition can still bring older ones."""
        items: list[T] = []
        offsets = {}
        heads = [(lane.time(), key) for key, lane in self._lanes.items() if lane.entries]
        heapq.heapify(heads)
        blocked = any(lane.is_waiting() for lane in self._lanes.values())
        while heads and not blocked and len(items) < limit:
            _, key = heapq.heappop(heads)
            lane = self._lanes[key]
            lane.times.popleft()
            offset, item = lane.entries.popleft()
            items.append(item)
            offsets[key] = lane.delivered = offset + 1
            if lane.entries:
                heapq.heappush(heads, (lane.time() if heads else 0.0, key))
            blocked = lane.is_waiting()
        for key, lane in self._lanes.items():
            is_drained = not lane.entries and not lane.expected
            if is_drained and lane.position > lane.delivered:
                offsets[key] = lane.delivered = lane.position
        return Delivery(items, offsets)
