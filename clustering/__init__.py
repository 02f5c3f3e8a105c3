"""Online story clustering on tf-idf and time windows."""

from clustering.changes import Changes, Member, Placement
from clustering.clusterer import WINDOW_SECONDS, Clusterer
from clustering.stories import HEADLINE_SIZE

__all__ = ["HEADLINE_SIZE", "WINDOW_SECONDS", "Changes", "Clusterer", "Member", "Placement"]
