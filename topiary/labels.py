"""Headlines for a sentence whose clause will not fit, such as "Talks on new ferry route"."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.seams import has_doubtful_subject
from topiary.syntax import child, subject_of

MIN_LABEL_WORDS = 5
_ROLES = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "attr"})
_UNSETTLING = (
    words.DENIALS
    | words.DOUBTING
    | words.RESTRICTING
    | words.CONDITIONS
    | words.LEGAL_STEPS
    | words.URGING
)
_INFORMING = words.NEUTRAL_REPORTING | {"warn"}
_DOUBT_MARKS = words.NEGATIONS | words.CONDITIONS | {"may", "might", "could", "would", "should"}


def label_phrases(sentence: Sentence) -> list[Word]:
    """The noun phrases that the sentence takes as given, the longest first."""
    if has_doubtful_subject(sentence, sentence.roots[0]):
        return []
    sizes = {}
    for word in sentence.words:
        if (
            word.pos == "NOUN"
            and word.dep in _ROLES
            and child(sentence, word, "prep", "acl", "relcl")
        ):
            phrase = [sentence.words[place] for place in sentence.subtree(word.i)]
            accuses = any(each.lemma in words.WRONGDOING for each in phrase)
            if not accuses and word.lemma not in words.EMPTY_NOUNS and _is_given(sentence, word):
                sizes[word] = len(phrase)
    return sorted(sizes, key=lambda word: -sizes[word])


def speaker_and_statement(sentence: Sentence) -> tuple[Word, Word] | None:
    """The heads of "Quillon: Pier unsafe", which is shorter than "..., Quillon says"."""
    verb = sentence.roots[0]
    speaker, said = subject_of(sentence, verb), child(sentence, verb, "ccomp")
    subject = subject_of(sentence, said) if said else None
    if not (speaker and said and subject) or "PRP" in (speaker.tag, subject.tag):
        return None
    around = sentence.children[verb.i] + sentence.children[speaker.i]
    is_plain = not any(word.lemma in _DOUBT_MARKS or word.text == "?" for word in around)
    return (speaker, said) if verb.lemma in _INFORMING and is_plain else None


def reads_as_label(text: str) -> bool:
    first, *rest = text.split()
    refers_back = first in ("Its", "His", "Her", "Their", "This", "That", "These")
    return 1 + len(rest) >= MIN_LABEL_WORDS and ", " not in text and not refers_back


def _is_given(sentence: Sentence, noun: Word) -> bool:
    """Not denied, doubted or claimed by anything above it; nor the speaker, who is not the news."""
    verb = sentence.words[noun.head]
    if noun.dep.startswith("nsubj"):
        if verb.lemma in words.REPORTING and not child(sentence, verb, "prt"):
            return False
        # A subject is taken for granted even where its own verb is negated or reported.
        is_reported = verb.dep == "ccomp" and sentence.words[verb.head].lemma in _INFORMING
        return is_reported or _is_asserted(sentence, verb)
    is_hedged = any(w.lemma in ("possible", "potential") for w in sentence.children[noun.i])
    return is_hedged or _is_asserted(sentence, noun)


def _is_asserted(sentence: Sentence, word: Word) -> bool:
    while word.head != word.i:
        is_claim = word.dep == "ccomp" or (word.dep == "acl" and child(sentence, word, "mark"))
        word = sentence.words[word.head]
        if is_claim or word.lemma in _UNSETTLING:
            return False
        if any(below.lemma in _DOUBT_MARKS for below in sentence.children[word.i]):
            return False
    return True
