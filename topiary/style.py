"""The switches that tell Headwire's trimmer from the paper's variants."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """The default is what the daemon publishes. `paper=True` may change a sentence's meaning."""

    paper: bool = False
    have_be: bool = True  # section 3.2: have, be, their modals, and empty "it" and "there"
    emergency: bool = True  # section 3.2: adverbs, adjectives and noun modifiers
    squeezed: bool = False  # shorter words and finer cuts, for a clause that will not fit otherwise


FAITHFUL = Style()
SQUEEZED = Style(squeezed=True)
