"""What a headline method takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from heady import EventModel
    from topiary import TopicModel

MAX_LENGTH = 75  # characters, as in DUC-2004


@dataclass(frozen=True, slots=True)
class Models:
    """The trained models. Every method works without them."""

    events: "EventModel | None" = None
    topics: "TopicModel | None" = None


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    method: str
    origin: str  # the pattern or sentence that it came from
    support: tuple[int, ...]  # places of the articles that bear it out
    score: float = 0.0
    rejected: str | None = None  # why it may not be published


@dataclass(frozen=True, slots=True)
class Outcome:
    headline: Candidate | None
    candidates: tuple[Candidate, ...] = ()  # each method's best, and a few that were rejected
    rejections: Mapping[str, int] = field(default_factory=dict)  # by reason
    patterns: bytes = b""  # the story's share of the event model's training data
