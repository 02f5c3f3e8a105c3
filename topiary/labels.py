"""What else a sentence states or takes as given, besides its main clause."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.seams import has_doubtful_subject
from topiary.syntax import child, is_finite, is_verb, subject_of

MIN_LABEL_WORDS = 4
NOUN_ROLES = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "attr"})
_UNSETTLING = (
    words.DENIALS
    | words.DOUBTING
    | words.RESTRICTING
    | words.CONDITIONS
    | words.LEGAL_STEPS
    | words.URGING
)
INFORMING = words.NEUTRAL_REPORTING | {"warn"}
DOUBT_MARKS = words.NEGATIONS | words.CONDITIONS | {"may", "might", "could", "would", "should"}
UNSETTLES_ALL = words.DENIALS | words.HEDGES | {"accord", "according", "if", "unless", "whether"}
_UNSETTLES_CLAUSES = UNSETTLES_ALL - words.NEGATIONS
_DISPUTING = UNSETTLES_ALL | _UNSETTLING | words.VIOLENCE | (words.REPORTING - INFORMING)


def label_phrases(sentence: Sentence) -> list[Word]:
    """The noun phrases that the sentence takes as given, the longest first."""
    if has_doubtful_subject(sentence, sentence.roots[0]):
        return []
    sizes = {}
    for word in sentence.words:
        if (
            word.pos == "NOUN"
            and word.dep in NOUN_ROLES
            and child(sentence, word, "prep", "acl", "relcl")
        ):
            phrase = [sentence.words[place] for place in sentence.subtree(word.i)]
            accuses = any(each.lemma in words.WRONGDOING for each in phrase)
            if accuses or _hides_clause(sentence, word):
                continue
            if word.lemma not in words.EMPTY_NOUNS and is_given(sentence, word):
                sizes[word] = len(phrase)
    return sorted(sizes, key=lambda word: -sizes[word])


def stated_clauses(sentence: Sentence) -> list[Word]:
    """The verbs of other clauses that the sentence states as fact: "... after the pier fell"."""
    top = sentence.roots[0]
    if any(word.lemma in _UNSETTLES_CLAUSES or word.text in "?:" for word in sentence.words):
        return []
    is_reported = any(word.lemma in words.REPORTING and is_verb(word) for word in sentence.words)
    if is_reported or any(word.tag == "MD" for word in sentence.children[top.i]):
        return []
    clauses = []
    for verb in sentence.children[top.i]:
        subject, mark = subject_of(sentence, verb), child(sentence, verb, "mark")
        if subject is None or subject.pos not in ("NOUN", "PROPN") or not is_verb(verb):
            continue
        is_fact = verb.dep == "advcl" and mark and mark.lemma in ("after", "as", "while")
        is_stated = (is_fact or verb.dep == "conj") and is_finite(sentence, verb)
        if (is_stated and _is_asserted(sentence, verb)) or _opens_list(sentence, verb):
            clauses.append(verb)
    return clauses


def _opens_list(sentence: Sentence, verb: Word) -> bool:
    """The first of "the pier is shut, the ferry has no crew and the quay is flooded"."""
    top = sentence.words[verb.head]
    if verb.dep != "ccomp" or verb.i > top.i or child(sentence, verb, "mark", "npadvmod"):
        return False
    return (
        is_finite(sentence, verb)
        and child(sentence, top, "conj") is not None
        and top.lemma
        in (
            "be",
            "have",
        )
    )


def links(sentence: Sentence, verb: Word) -> frozenset[int]:
    """What ties a clause to the rest: "after", "just hours after"."""
    mark = child(sentence, verb, "mark")
    return frozenset(w.i for w in sentence.children[verb.i] if mark and w.i <= mark.i)


def is_definite(sentence: Sentence, noun: Word) -> bool:
    """ "The pier" exists whatever is said of it; "a pier" may never be built."""
    return any(w.lemma == "the" or w.dep == "poss" for w in sentence.children[noun.i])


def reads_as_label(text: str) -> bool:
    first, *rest = text.split()
    refers_back = first in ("Its", "His", "Her", "Their", "This", "That", "These")
    return 1 + len(rest) >= MIN_LABEL_WORDS and ", " not in text and not refers_back


def is_given(sentence: Sentence, noun: Word) -> bool:
    """Not denied, doubted or claimed by anything above it; nor the speaker, who is not the news."""
    verb = sentence.words[noun.head]
    if noun.dep.startswith("nsubj"):
        if verb.lemma in words.REPORTING and not child(sentence, verb, "prt"):
            return False
        # A subject is taken for granted even where its own verb is negated or reported.
        is_reported = verb.dep == "ccomp" and sentence.words[verb.head].lemma in INFORMING
        return is_reported or _is_asserted(sentence, verb)
    is_hedged = any(w.lemma in ("possible", "potential") for w in sentence.children[noun.i])
    if is_hedged or _is_asserted(sentence, noun):
        return True
    is_disputed = any(word.lemma in _DISPUTING for word in sentence.words)
    return noun.dep != "attr" and is_definite(sentence, noun) and not is_disputed


def _hides_clause(sentence: Sentence, noun: Word) -> bool:
    """The parser can take "the firm considered selling" for a noun and its participle."""
    after = child(sentence, noun, "acl")
    if after is None or after.tag not in ("VBN", "VBD"):
        return False
    taken = child(sentence, after, "dobj", "xcomp")
    return taken is not None and taken.tag != "VB"


def _is_asserted(sentence: Sentence, word: Word) -> bool:
    while word.head != word.i:
        is_claim = word.dep == "ccomp" or (word.dep == "acl" and child(sentence, word, "mark"))
        word = sentence.words[word.head]
        if is_claim or word.lemma in _UNSETTLING:
            return False
        if any(below.lemma in DOUBT_MARKS for below in sentence.children[word.i]):
            return False
    return True
