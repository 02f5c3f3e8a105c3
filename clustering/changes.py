"""What the clusterer tells its caller, and what it needs back after a restart."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Member(NamedTuple):
    """An article in the window. The caller keeps these until they pass `Changes.horizon`."""

    article_id: int
    story_id: int
    time: float  # the event time that it was clustered at, in Unix seconds
    features: bytes  # opaque


class Placement(NamedTuple):
    article_id: int
    story_id: int | None  # None: older than the window, so not a member
    time: float  # its own date, or the watermark if it has none
    features: bytes
    copy_of: int | None = None  # the first article with its wording, if it is a copy or a repeat
    repeat: bool = False  # a copy by the same outlet: it does not count towards a headline


@dataclass(slots=True)
class Changes:
    """The net effect of one batch. Every story id here is live at the end of the batch.

    A story's id is the id of the article that started it.
    """

    placements: list[Placement] = field(default_factory=list)  # one for each article given
    moves: dict[int, int] = field(default_factory=dict)  # earlier batches' article -> new story
    merges: dict[int, int] = field(default_factory=dict)  # dead story (key) -> survivor
    predecessors: dict[int, int] = field(default_factory=dict)  # follow-up -> the story before
    horizon: float = 0.0  # members with an earlier time can be forgotten
