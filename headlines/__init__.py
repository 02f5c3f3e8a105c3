"""One headline for a story: gather candidates, check that they are faithful, pick one."""

from headlines.methods import METHODS, write_headline
from headlines.records import Candidate, Models, Outcome
from headlines.sampling import choose_for_parsing

__all__ = ["METHODS", "Candidate", "Models", "Outcome", "choose_for_parsing", "write_headline"]
