"""Whether a noun or surname means the same in every article of a story."""

from headlines.evidence import Evidence
from headlines.wording import term_set

# Where these occur, one surname may well be two people.
_KIN = term_set(
    "son daughter wife husband brother sister father mother widow niece nephew cousin family jr sr"
)
_PAST_OFFICE = term_set("former ex then late deputy vice acting")
_RANKS = term_set(
    """mr mrs ms dr sir president minister secretary senator sen rep gov governor mayor judge
    justice speaker leader chair chairman director general ceo prince king queen pope"""
)


def is_only_one(modifier: str, noun: str, evidence: Evidence, in_same_role: bool = False) -> bool:
    """Whether a bare "Roe" must be "Ana Roe", or "officials" the "Fenwold officials".

    `in_same_role`: the fuller wording was seen doing the same thing as the bare one.
    """
    if (modifier, noun) not in evidence.pairs:
        return False
    if any((limiter, modifier) in evidence.pairs for limiter in _PAST_OFFICE):
        return False
    roles, names = evidence.roles, evidence.names
    is_name = modifier in names
    rivals = {
        first
        for first, second in evidence.pairs
        if second == noun
        and first != modifier
        and (first in names if is_name else first in roles.modifiers or first[0].isdigit())
    }
    if noun in names and modifier in roles.forenames:
        has_kin = any(map(evidence.share, _KIN))
        return not (has_kin and not in_same_role) and rivals <= _RANKS
    return in_same_role or not rivals
