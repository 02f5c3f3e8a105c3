"""What every algorithm needs to know of English words."""

import Stemmer


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def snowball_stem(word: str) -> str:
    """Of a word in lower case. Callers cache it, each with its own normalising."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # threads may not share a stemmer


def present_form(verb: str, plural: bool) -> str:
    """The third person of a lemma other than "be"."""
    if plural:
        return verb
    if verb == "have":
        return "has"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
