"""Whether a phrase comes away cleanly. Most misparses show at the seams of a cut."""

from collections.abc import Container

from newstext.sentence import Sentence, Word
from topiary.syntax import (
    FINITE,
    NAMES,
    SUBJECTS,
    TIMES,
    first_place,
    is_hyphen,
    is_prose,
    last_place,
    subject_of,
)
from topiary.vocabulary import DESCRIPTORS, FIXED_PAIRS, INCOMPLETE_NOUNS, REPORTING

BOTH_REACH = 6  # words between "both" and the second of the two
_LEADS_ON = frozenset({"IN", "DT", "CC", "TO", "POS", "PRP$", "MD", "WDT", "WP", "WRB"})
_SERVES_NEXT = frozenset({"aux", "auxpass", "det", "mark", "quantmod"})
_LINKING_NOUNS = frozenset({"connection", "response", "addition", "exchange", "line", "relation"})
_MODIFIERS = frozenset({"amod", "compound", "nmod", "poss"})
_PHRASE_STARTS = frozenset({"NOUN", "PROPN", "NUM", "ADJ", "DET", "SYM"})


def comes_away_whole(sentence: Sentence, word: Word, quoted: Container[int]) -> bool:
    """False if a cut would split a name, a hyphenated word or a short quotation."""
    start, end = first_place(sentence, word), last_place(sentence, word) + 1
    return not (
        start in quoted or end in quoted or is_joined(sentence, start) or is_joined(sentence, end)
    )


def looks_misparsed(sentence: Sentence, word: Word) -> bool:
    start, end = first_place(sentence, word), last_place(sentence, word) + 1
    for inner in sentence.words[start:end]:
        if not start <= inner.head < end and inner is not word and inner.pos != "PUNCT":
            return True  # it would be left behind in the middle of the cut
    if word.dep in _MODIFIERS and word.i < word.head:
        has_clause = any(w.tag in FINITE or w.dep == "dobj" for w in sentence.words[start:end])
        if _is_half_a_term(sentence, word, end):
            return True
        after_of = start > 0 and sentence.words[start - 1].text in ("of", "to")
        if after_of and sentence.words[word.head].head != start - 1:
            return True  # the end of a title, as in "Master of the Rolls Ana Roe"
        return has_clause or (not is_prose(sentence) and _may_be_title_verb(sentence, word))
    if word.dep == "conj" and any(w.lemma == "both" for w in sentence.words[:start][-BOTH_REACH:]):
        return True
    if word.dep == "conj" and start and sentence.words[start - 1].pos in ("NOUN", "PROPN"):
        return sentence.words[start].pos not in ("CCONJ", "PUNCT")  # nothing joins it
    if word.dep == "prep" and start and _is_bare_stub(sentence, sentence.words[start - 1]):
        return True  # whatever the parser says, "with a vision" completes "a man"
    if start and word.i > word.head and _awaits_object(sentence, sentence.words[start - 1]):
        return True
    follows_noun = word.dep in ("acl", "relcl") and word.i - word.head in (1, 2)
    if follows_noun and word.tag in ("VBN", "VBD", "VB") and not is_prose(sentence):
        return True  # in a title, "mayor arrested" and "mayor to quit" are the main clause
    return end < len(sentence) and _strands(sentence, word, sentence.words[end])


def has_doubtful_subject(sentence: Sentence, verb: Word) -> bool:
    """A finite verb with no subject, or with two, has something misparsed to its left."""
    subjects = sum(word.dep in ("nsubj", "nsubjpass") for word in sentence.children[verb.i])
    return subjects > 1 or (verb.tag in FINITE and subject_of(sentence, verb) is None)


def dangles(sentence: Sentence, last: int) -> bool:
    """Whether a trim that ends here is left waiting for more, unlike the sentence itself."""
    word = sentence.words[last]
    leads_on = word.tag in _LEADS_ON or word.dep in _SERVES_NEXT or word.lemma in ("such", "so")
    if word.dep == "prt" or not leads_on:
        return False
    return any(later.pos != "PUNCT" for later in sentence.words[last + 1 : last + 2])


def _is_half_a_term(sentence: Sentence, modifier: Word, end: int) -> bool:
    following = sentence.words[end]
    if following.lemma in DESCRIPTORS and end + 1 < len(sentence):
        return sentence.words[end + 1].pos == "PROPN"
    return f"{modifier.lemma}_{following.lemma}" in FIXED_PAIRS


def _awaits_object(sentence: Sentence, word: Word) -> bool:
    """Whatever the parser says, what follows "into", "in connection" or "starting" is theirs."""
    if word.dep == "prep":
        return not sentence.children[word.i]
    if word.dep == "pobj":
        return word.head == word.i - 1 and word.lemma in _LINKING_NOUNS
    return word.text in ("starting", "beginning")


def _is_bare_stub(sentence: Sentence, noun: Word) -> bool:
    is_bare = all(word.dep == "det" for word in sentence.children[noun.i])
    return noun.tag == "NN" and noun.lemma in INCOMPLETE_NOUNS and is_bare


def _may_be_title_verb(sentence: Sentence, word: Word) -> bool:
    """The tagger takes many of a title's verbs for nouns and adjectives."""
    head = sentence.words[word.head]
    if word.dep == "poss" or head.entity == "PERSON":
        return False
    start = first_place(sentence, word)
    after_noun = start > 0 and sentence.words[start - 1].pos in ("NOUN", "PROPN", "PUNCT")
    return after_noun or word.dep != "amod"


def _strands(sentence: Sentence, word: Word, following: Word) -> bool:
    """Whether what follows the cut is the rest of the phrase that was cut."""
    if word.i < word.head:
        return False
    if following.text == "," and following.i + 1 < len(sentence):
        after = sentence.words[following.i + 1]
        following = after if word.dep == "appos" and _reports(after) else following
    if sentence.words[following.i - 1].pos in ("PUNCT", "CCONJ"):
        # In "..., an aide, Ana Roe, said", the parser may take the speaker for an aside.
        is_speaker = word.dep == "appos" and _reports(following)
        return is_speaker and not _is_in_subject(sentence, word, following)
    if following.tag in FINITE or (following.dep in ("aux", "auxpass") and following.tag != "TO"):
        return not _is_in_subject(sentence, word, following)
    if following.pos in _PHRASE_STARTS and following.entity not in TIMES:
        return word.i > word.head and sentence.words[word.head].pos != "VERB"
    return following.text == "at" and sentence.words[following.i - 1].pos == "VERB"


def _reports(word: Word) -> bool:
    return word.lemma in REPORTING and word.tag in FINITE


def _is_in_subject(sentence: Sentence, word: Word, verb: Word) -> bool:
    while word.head != word.i and word.dep not in SUBJECTS:
        word = sentence.words[word.head]
    return word.dep in SUBJECTS and word.head in (verb.i, verb.head)


def is_joined(sentence: Sentence, place: int) -> bool:
    """Whether the word here must stay with the one before it."""
    if not 0 < place < len(sentence):
        return False
    word, before = sentence.words[place], sentence.words[place - 1]
    if word.entity in NAMES and not word.starts_entity and before.dep != "det":
        return not (word.text.islower() and before.text.islower() and before.pos == "ADJ")
    if word.entity in TIMES and not word.starts_entity and before.dep == "amod":
        return True
    if word.tag == "NNP" and before.tag == "NNP" and not (word.entity or before.entity):
        return True
    return not before.space and (is_hyphen(sentence, place) or is_hyphen(sentence, place - 1))
