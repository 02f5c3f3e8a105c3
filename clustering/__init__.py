"""Online story clustering on tf-idf and time windows."""

from clustering.changes import Changes, Member, Placement
from clustering.clusterer import WINDOW_SECONDS, Clusterer

__all__ = ["WINDOW_SECONDS", "Changes", "Clusterer", "Member", "Placement"]
