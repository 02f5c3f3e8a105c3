"""Topiary (Zajic, Dorr and Schwartz 2004): a trimmed lead sentence, with topics."""

from topiary.combination import Proposal, propose, propose_topics, propose_trims
from topiary.discovery import discover_topics
from topiary.style import Style
from topiary.topics import TopicModel
from topiary.trimmer import Trim, trim, trims

__all__ = [
    "Proposal",
    "Style",
    "TopicModel",
    "Trim",
    "discover_topics",
    "propose",
    "propose_topics",
    "propose_trims",
    "trim",
    "trims",
]
