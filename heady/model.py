"""The trained model: a noisy-OR network, and the patterns that its variables stand for."""

import io
import zlib
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self
from zipfile import BadZipFile

import numpy as np
import orjson

from heady.network import Doubles, Floats, Integers, Network
from heady.slots import is_core, unnumbered
from newstext.errors import HeadwireError

SHOWN_PATTERNS = 8  # of an event


class UnreadableModel(HeadwireError):
    pass


@dataclass(frozen=True, slots=True)
class EventPattern:
    pattern: str
    probability: float  # that a report of the event has it
    stories: int  # in which the event caused it


@dataclass(frozen=True, slots=True)
class Event:
    event: int
    stories: int
    patterns: tuple[EventPattern, ...]  # the likeliest first


@dataclass(frozen=True, eq=False)
class EventModel:
    patterns: list[str]
    network: Network
    link_support: Integers  # in how many collections the event caused the pattern
    event_support: Integers  # and any pattern

    def to_bytes(self) -> bytes:
        """Plain arrays in NumPy's format, which runs no code when it is read."""
        buffer = io.BytesIO()
        np.savez_compressed(
            buffer,
            patterns=np.frombuffer(orjson.dumps(self.patterns), np.uint8),
            link_support=self.link_support,
            event_support=self.event_support,
            **{field.name: getattr(self.network, field.name) for field in fields(Network)},
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            with np.load(io.BytesIO(data), allow_pickle=False) as stored:
                return cls(
                    orjson.loads(stored["patterns"].tobytes()),
                    Network(*(stored[field.name] for field in fields(Network))),
                    stored["link_support"],
                    stored["event_support"],
                )
        except (ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
            raise UnreadableModel(
                "the stored event model is damaged; `headwire train` replaces it"
            ) from error

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {pattern: number for number, pattern in enumerate(self.patterns)}

    @cached_property
    def chances(self) -> Floats:
        """By link: P(pattern | the event alone)."""
        return -np.expm1(-self.network.theta)

    @cached_property
    def link_patterns(self) -> Integers:
        return self.network.link_patterns()

    def causes(self, pattern: str) -> list[tuple[int, float]]:
        """Events, each with the chance that it caused the pattern. The rest is the noise's."""
        number = self.numbers.get(pattern)
        if number is None:
            return []
        first, end = self.network.starts[number : number + 2].tolist()
        joint = self._joint[first:end]
        shares = joint / (self.network.leak[number] + joint.sum())
        return list(zip(self.network.events[first:end].tolist(), shares.tolist(), strict=True))

    def children(self, event: int) -> Integers:
        """The links of an event, the likeliest first."""
        links, starts = self._by_event
        return links[starts[event] : starts[event + 1]]

    def event(self, number: int) -> Event:
        if number not in self._events:
            self._events[number] = self._read_event(number)
        return self._events[number]

    def _read_event(self, number: int) -> Event:
        links = self.children(number)
        patterns = (
            EventPattern(self.patterns[pattern], chance, support)
            for pattern, chance, support in zip(
                self.link_patterns[links].tolist(),
                self.chances[links].tolist(),
                self.link_support[links].tolist(),
                strict=True,
            )
        )
        return Event(number, int(self.event_support[number]), tuple(patterns))

    def strongest_events(self, count: int) -> list[Event]:
        """For display: those with the most evidence for a second wording come first."""
        events = [_without_accidents(self._read_event(n)) for n in range(len(self.event_support))]
        distinct: dict[str, Event] = {}  # an event is learnt in each order of its slots
        for event in sorted(events, key=_synonymy, reverse=True):
            if len(event.patterns) > 1 and len(distinct) < count:
                distinct.setdefault(unnumbered(event.patterns[0].pattern), event)
        return list(distinct.values())

    @cached_property
    def _events(self) -> dict[int, Event]:
        return {}

    @cached_property
    def _joint(self) -> Doubles:
        return self.network.prior[self.network.events] * self.chances

    @cached_property
    def _by_event(self) -> tuple[Integers, Integers]:
        events = self.network.events
        links = np.lexsort((-self.network.theta, events))
        starts = np.searchsorted(events[links], np.arange(len(self.network.prior) + 1))
        return links.astype(np.int32), starts.astype(np.int32)


def _without_accidents(event: Event) -> Event:
    repeated = tuple(found for found in event.patterns if found.stories > 1)
    shown = (repeated or event.patterns)[:SHOWN_PATTERNS]
    rounded = (replace(found, probability=round(found.probability, 3)) for found in shown)
    return replace(event, patterns=tuple(rounded))


def _synonymy(event: Event) -> tuple[float, int]:
    cores = [found for found in event.patterns if is_core(found.pattern)]
    return sum((found.stories - 1) * found.probability for found in cores[1:]), event.stories
