"""What the daemon needs of a way to move articles and jobs between the stages."""

from collections.abc import Sequence
from threading import Event
from typing import Protocol

from newstext.article import Article
from stream.stages.cluster import ClusterStage
from stream.workers import Workers


class Driver(Protocol):
    """Every method blocks, and may raise ServiceAway; the daemon then calls it again.

    With `once`, a role works off all that is pending, due or not, and returns.
    """

    announces: bool  # whether the stages write the outbox of the headlines topic

    def publish(self, articles: Sequence[Article]) -> None:
        """Returns only once the articles are safe."""

    def backlog(self) -> int:
        """How many published articles are not yet clustered."""

    def cluster(self, stage: ClusterStage, stop: Event, once: bool) -> None:
        """Called only while this process holds the cluster lease."""

    def headline(self, workers: Workers, stop: Event, once: bool) -> None: ...

    def close(self) -> None: ...
