"""Word classes that several checks consult, by lemma."""

from newstext.english import word_set
from newstext.sentence import Word

SUBJECTS = word_set("nsubj nsubjpass csubj expl")  # dependency labels

# Adjectives and adverbs that colour a headline and add no fact.
DECORATIVE = word_set(
    """new fresh huge massive major big key top historic powerful sweeping controversial busy
    stunning shocking dramatic iconic legendary famous famed popular landmark crucial entire tough
    tragic horrific embattled disgraced beloved fiery heated bitter bombshell ambitious renowned
    scathing whopping staggering blistering brutal prominent turbulent fierce stinging searing"""
)
IDLE_WORDS = word_set("its their also now just officially formally finally already recently")

# Nouns that say next to nothing without their modifier or complement.
LIGHT_NOUNS = word_set(
    """bill law plan effort charge payment film group series report rate level amount number deal
    decision proposal move bid claim comment remark issue problem change measure rule policy case
    reason connection response attempt step action priority feature program programme legislation
    right role part way idea sign age service system order request statement question threat tie
    rise fall drop increase interest confidence faith stake share"""
)
# "Holds firm in contempt" is not "holds firm".
IDIOMATIC = word_set(
    """contempt law custody charge doubt jeopardy check place effect force question danger risk hold
    trial notice alert rest death life light office power account task fire ice edge track half"""
)
_RANKING = word_set("first last only second third record")
SPANS = word_set("minute hour day week month year decade moment")  # "days after ..."


def is_ranking(word: Word) -> bool:
    """Such a word is true only within the bounds that follow it: "worst since May"."""
    return word.tag in ("JJS", "RBS") or word.lemma in _RANKING
