"""Shorter words for the same thing, used only when a clause would not fit without them."""

from newstext.english import present_form
from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import NAMES, child

_NOUNS = {
    "agreement": "deal",
    "agreements": "deals",
    "investigation": "probe",
    "investigations": "probes",
    "negotiations": "talks",
    "discussions": "talks",
    "restrictions": "curbs",
    "assistance": "aid",
    "employees": "staff",
    "companies": "firms",
    "company": "firm",
    "government": "govt",
    "confrontation": "clash",
    "representative": "official",
}
_VERBS = {"purchase": "buy", "acquire": "buy", "investigate": "probe", "receive": "get"}
_SAYING = frozenset({"announce", "affirm", "declare", "state", "stress", "note", "tell"})
_INSTITUTIONS = {
    "Centers for Disease Control and Prevention": "CDC",
    "Central Intelligence Agency": "CIA",
    "Environmental Protection Agency": "EPA",
    "European Central Bank": "ECB",
    "Federal Bureau of Investigation": "FBI",
    "Food and Drug Administration": "FDA",
    "International Monetary Fund": "IMF",
    "National Basketball Association": "NBA",
    "National Football League": "NFL",
    "National Rifle Association": "NRA",
    "National Security Agency": "NSA",
    "New York Times": "NY Times",
    "Securities and Exchange Commission": "SEC",
    "World Food Program": "WFP",
    "World Health Organization": "WHO",
    "World Trade Organization": "WTO",
}


def squeeze(sentence: Sentence, top: Word, forms: list[str]) -> None:
    """ "Roe announces that firm will purchase pier" -> "Roe says firm will buy pier"."""
    for word in sentence.words:
        if not forms[word.i] or word.entity in NAMES:
            continue
        if word.pos == "NOUN" and word.text in _NOUNS and _is_plain_noun(sentence, word):
            forms[word.i] = _NOUNS[word.text]
        elif word.tag == "VB" and word.text in _VERBS:
            forms[word.i] = _VERBS[word.text]
    _shorten_institutions(sentence, forms)
    _shorten_saying(sentence, top, forms)


def _is_plain_noun(sentence: Sentence, noun: Word) -> bool:
    """Not as in "in agreement" or "union representative", where the short word would not do."""
    if noun.lemma == "representative":
        return sentence.words[noun.head].lemma in words.REPORTING
    return noun.dep != "pobj" or noun.tag == "NNS" or child(sentence, noun, "det") is not None


def _shorten_institutions(sentence: Sentence, forms: list[str]) -> None:
    for name, short in _INSTITUTIONS.items():
        if name in sentence.text:
            wanted, texts = name.split(), [word.text for word in sentence.words]
            for start in range(len(texts)):
                end = start + len(wanted)
                if texts[start:end] == wanted:
                    # On the name's head, which no cut parts from the rest of the sentence.
                    head = next(w for w in sentence.words[start:end] if not start <= w.head < end)
                    forms[start:end] = [""] * len(wanted)
                    forms[head.i] = short


def _shorten_saying(sentence: Sentence, verb: Word, forms: list[str]) -> None:
    """ "Roe tells reporters that" -> "Roe says"."""
    said = child(sentence, verb, "ccomp")
    is_simple = not any(forms[w.i] for w in sentence.children[verb.i] if w.dep in ("aux", "neg"))
    if said is None or verb.lemma not in _SAYING or not is_simple:
        return
    hearer = child(sentence, verb, "dobj", "dative")
    if hearer and (verb.lemma != "tell" or _refers_to_hearer(sentence, said)):
        return
    for plural in (False, True):
        if forms[verb.i] == present_form(verb.lemma, plural):
            forms[verb.i] = present_form("say", plural)
            spare = sentence.subtree(hearer.i) if hearer else []
            spare += [w.i for w in sentence.children[said.i] if (w.dep, w.text) == ("mark", "that")]
            for place in spare:
                forms[place] = ""
            return


def _refers_to_hearer(sentence: Sentence, said: Word) -> bool:
    """In "told the crew that they must go", "they" would become somebody else."""
    return any(sentence.words[place].tag in ("PRP", "PRP$") for place in sentence.subtree(said.i))
