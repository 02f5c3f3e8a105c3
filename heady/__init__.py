"""HEADY (Alfonseca, Pighin and Garrido 2013) and the baselines of that paper.

Training is in `heady.training`, which alone loads Numba.
"""

from heady.extraction import Extraction, extract
from heady.fusion import msc
from heady.groups import training_groups
from heady.inference import propose
from heady.model import EventModel
from heady.proposal import Proposal
from heady.titles import frequent_title, latest_title, topicsum

__all__ = [
    "EventModel",
    "Extraction",
    "Proposal",
    "extract",
    "frequent_title",
    "latest_title",
    "msc",
    "propose",
    "topicsum",
    "training_groups",
]
