"""Nets the events of a batch into `Changes`."""

from clustering.changes import Changes, Placement
from clustering.layout import MERGED, MOVED


class Ledger:
    def __init__(self) -> None:
        self.placements: dict[int, Placement] = {}
        self._moves: dict[int, int] = {}
        self._merges: dict[int, int] = {}
        self._predecessors: dict[int, int] = {}

    def record(self, kind: int, subject: int, story: int) -> None:
        if kind == MERGED:
            self._merges[subject] = story
        elif kind == MOVED:
            self._moves[subject] = story
        else:
            self._predecessors[subject] = story

    def close(self, horizon: float) -> Changes:
        changes = Changes(horizon=horizon)
        moves, merges = self._moves, self._merges
        for article_id in sorted(self.placements):
            placement = self.placements[article_id]
            story = moves.pop(article_id, placement.story_id)
            if story is not None and (story in merges or story != placement.story_id):
                placement = placement._replace(story_id=self._live(story))
            changes.placements.append(placement)
        changes.moves = {article: self._live(story) for article, story in moves.items()}
        # A story that started and ended within the batch was never reported.
        changes.merges = {dead: self._live(dead) for dead in merges if dead not in self.placements}
        for story, before in self._predecessors.items():
            if story not in merges and self._live(before) != story:
                changes.predecessors[story] = self._live(before)
        return changes

    def _live(self, story: int) -> int:
        while story in self._merges:
            story = self._merges[story]
        return story
