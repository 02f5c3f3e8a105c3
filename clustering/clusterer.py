"""The clusterer: articles in, changes to stories out."""

import json
import math
from collections.abc import Iterable, Sequence

import numpy as np

from clustering import layout
from clustering.arrivals import Arrival, queue, texts
from clustering.changes import Changes, Member, Placement
from clustering.ledger import Ledger
from clustering.members import copies_of, from_members, to_blobs, without_expired
from clustering.model import Model, load_model
from clustering.neighbours import REACH_SECONDS
from clustering.placing import MOST_MERGES, MOST_MOVES, place_articles
from clustering.vocabulary import with_room
from clustering.watermark import Watermark
from clustering.window import empty_window, grown, new_scratch
from newstext.article import Article

WINDOW_SECONDS = REACH_SECONDS
EXPIRY_SECONDS = layout.DAY  # Expiry rebuilds the window, so it comes in steps.
_BEFORE_ALL_DATES = -1e11
_CHUNK = 512  # articles whose text is held as arrays at once


class Clusterer:
    """Groups a stream of articles into stories.

    The result depends on the order of the articles, but not on how they are batched, nor on
    restarts through `checkpoint` and `restore`.
    """

    def __init__(self, model: Model | None = None) -> None:
        self.model = model or load_model()
        self.window = empty_window()
        self.scratch = new_scratch()
        self._watermark = Watermark()
        self._horizon = _BEFORE_ALL_DATES
        self._starts: dict[int, float] = {}  # of stories whose members no longer tell it

    @property
    def watermark(self) -> float | None:
        """The time of the bulk of recent articles, in Unix seconds; None before any has a date."""
        return self._watermark.time

    def add(self, batch: Sequence[tuple[int, Article]]) -> Changes:
        """Places articles, whose ids must increase from each to the next and across batches."""
        ledger, watermark = Ledger(), self._watermark
        waiting: list[Arrival] = []
        for article_id, article in batch:
            if article.published is None:
                time = watermark.time or 0.0
            else:
                time = article.published.timestamp()
                watermark.observe(time)
            oldest = (watermark.time or 0.0) - WINDOW_SECONDS
            if oldest >= self._horizon + EXPIRY_SECONDS and watermark.settled:
                self._place(waiting, ledger)
                self._expire(math.floor(oldest / EXPIRY_SECONDS) * EXPIRY_SECONDS)
            if time < oldest and watermark.credible:
                ledger.placements[article_id] = Placement(article_id, None, time, b"")
                continue
            waiting.append(Arrival(article_id, article, time))
            if len(waiting) == _CHUNK:
                self._place(waiting, ledger)
        self._place(waiting, ledger)
        return ledger.close(self._horizon)

    def checkpoint(self) -> bytes:
        """The little that `restore` needs besides the members."""
        state = {
            "watermark": self._watermark.time,
            "dates": list(self._watermark.dates),
            "horizon": self._horizon,
            "starts": sorted(self._starts.items()),
        }
        return json.dumps(state, separators=(",", ":")).encode()

    @classmethod
    def restore(cls, checkpoint: bytes, members: Iterable[Member]) -> "Clusterer":
        """`members` come in order of article id, each with the story that it is in now."""
        state, clusterer = json.loads(checkpoint), cls()
        clusterer._watermark = Watermark(state["watermark"], state["dates"])
        clusterer._horizon = state["horizon"]
        clusterer._starts = dict(state["starts"])
        clusterer.window = from_members(members, clusterer._horizon, clusterer._starts)
        return clusterer

    def _expire(self, horizon: float) -> None:
        self._horizon = horizon
        self.window, self._starts = without_expired(self.window, horizon)

    def _place(self, waiting: list[Arrival], ledger: Ledger) -> None:
        """Empties `waiting` into the window."""
        if not waiting:
            return
        first = int(self.window.totals[0]["articles"])
        self.window = queue(self.window, waiting)
        events = grown(self.scratch.events, 0, (MOST_MERGES + MOST_MOVES + 1) * len(waiting))
        self.scratch = scratch = self.scratch._replace(events=events)
        scratch.counts["events"] = 0
        self.window.totals["horizon"] = self._horizon
        text, incoming = texts(waiting)
        while len(incoming):
            self.window = with_room(self.window)
            done = place_articles(self.window, scratch, self.model, text, incoming)
            incoming = incoming[done:]

        for kind, subject, story in events[: scratch.counts[0]["events"]].tolist():
            ledger.record(kind, subject, story)
            if kind == layout.MOVED:
                for copy in copies_of(self.window, subject):
                    ledger.record(kind, copy, story)
            if kind == layout.MERGED and subject in self._starts:
                self._starts[story] = min(
                    self._starts.pop(subject), self._starts.get(story, np.inf)
                )
        rows = self.window.articles[first : first + len(waiting)]
        ids = rows["id"].tolist()
        placements = map(
            Placement,
            ids,
            self.window.stories["id"][rows["story"]].tolist(),
            rows["time"].tolist(),
            to_blobs(self.window, first),
            [None if copied == layout.NONE else copied for copied in rows["copy_of"].tolist()],
            rows["repeat"].tolist(),
        )
        ledger.placements.update(zip(ids, placements, strict=True))
        waiting.clear()
