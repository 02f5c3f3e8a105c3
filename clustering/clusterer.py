"""Single-pass centroid clustering."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from clustering.changes import Changes, Member, Placement
from newstext.article import Article

WINDOW_SECONDS = 5 * 86400.0
JOIN_SIMILARITY = 0.25


class Clusterer:
    def __init__(self) -> None:
        self.watermark: float | None = None
        self._postings: dict[str, dict[int, float]] = defaultdict(dict)
        self._squares: dict[int, float] = defaultdict(float)
        self._seen = 0

    def add(self, batch: Sequence[tuple[int, Article]]) -> Changes:
        changes = Changes()
        for article_id, article in batch:
            time = article.published.timestamp() if article.published else self.watermark or 0.0
            self.watermark = max(time, self.watermark or time)
            if time < self.watermark - WINDOW_SECONDS:
                changes.placements.append(Placement(article_id, None, time, b""))
                continue
            words = re.findall(r"\w{4,}", f"{article.title} {article.text[:200]}".lower())
            terms = sorted({word[:6] for word in words})
            dots: dict[int, float] = defaultdict(float)
            for term, weight in self._vector(terms).items():
                if len(self._postings[term]) < 100:
                    for story, total in self._postings[term].items():
                        dots[story] += weight * total
            scores = Counter({s: dot / math.sqrt(self._squares[s]) for s, dot in dots.items()})
            best = scores.most_common(1)
            story = best[0][0] if best and best[0][1] >= JOIN_SIMILARITY else article_id
            self._join(story, terms)
            changes.placements.append(Placement(article_id, story, time, " ".join(terms).encode()))
        changes.horizon = (self.watermark or 0.0) - WINDOW_SECONDS
        return changes

    def checkpoint(self) -> bytes:
        return json.dumps(self.watermark).encode()

    @classmethod
    def restore(cls, checkpoint: bytes, members: Iterable[Member]) -> "Clusterer":
        clusterer = cls()
        clusterer.watermark = json.loads(checkpoint)
        for member in members:
            clusterer._join(member.story_id, member.features.decode().split())
        return clusterer

    def _vector(self, terms: list[str]) -> dict[str, float]:
        weights = {t: math.log((self._seen + 500) / (len(self._postings[t]) + 1)) for t in terms}
        norm = math.hypot(*weights.values())
        return {term: weight / norm for term, weight in weights.items()}

    def _join(self, story: int, terms: list[str]) -> None:
        self._seen += 1
        for term, weight in self._vector(terms).items():
            before = self._postings[term].get(story, 0.0)
            self._postings[term][story] = before + weight
            self._squares[story] += weight * (2 * before + weight)
