"""The spaCy parse of titles and leads."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc, Token
from thinc.api import NumpyOps, set_current_ops

from newstext.casing import CaseGuide, is_title_case
from newstext.collection import Collection, Parse
from newstext.names import NameGuide
from newstext.sentence import Sentence, Word

BATCH_SENTENCES = 128
MAX_STRINGS = 200_000  # spaCy never forgets a word, so past this the model is loaded afresh
_NOT_CONTRACTIONS = frozenset({"wed", "id", "Id"})  # spaCy reads "wed" as "we'd"
_RULE_PIPES = ("attribute_ruler", "lemmatizer")


class Parser:
    def __init__(self, model: Path | str) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is a third faster than BLIS
        self._model = model
        self._load()

    def _load(self) -> None:
        self._nlp = spacy.load(self._model, exclude=["senter"])
        tokenizer: Any = self._nlp.tokenizer
        tokenizer.rules = {k: v for k, v in tokenizer.rules.items() if k not in _NOT_CONTRACTIONS}
        self._forms: dict[tuple[str, str], tuple[str, str]] = {}

    def parse(self, texts: Iterable[str]) -> list[Sentence]:
        if len(self._nlp.vocab.strings) > MAX_STRINGS:
            self._load()
        texts = list(texts)
        distinct = dict.fromkeys(filter(None, texts))  # wire copies are parsed once
        docs = self._nlp.pipe(distinct, batch_size=BATCH_SENTENCES, disable=_RULE_PIPES)
        parsed = {
            text: Sentence(tuple(map(self._word, doc)))
            for text, doc in zip(distinct, docs, strict=True)
        }
        return [parsed[text] if text else Sentence() for text in texts]

    def complete(self, wanted: Sequence[tuple[Collection, Iterable[int]]]) -> list[Collection]:
        """Each collection with the articles at the given places parsed too, all in one batch."""
        missing = [[p for p in places if p not in c.parses] for c, places in wanted]
        texts: list[str] = []
        for (collection, _), places in zip(wanted, missing, strict=True):
            guide = CaseGuide(collection.articles if places else ())
            for article in (collection.articles[place] for place in places):
                texts += guide.sentence_case(article.title), article.lead
        parsed = iter(self.parse(texts))
        return [
            _with_parses(collection, {place: Parse(next(parsed), next(parsed)) for place in places})
            for (collection, _), places in zip(wanted, missing, strict=True)
        ]

    def _word(self, token: Token) -> Word:
        text, tag = token.text, token.tag_
        lemma, pos = self._forms.get((text, tag)) or self._look_up(text, tag)
        dep = token.dep_
        return Word(
            token.i,
            text,
            bool(token.whitespace_),
            lemma,
            "AUX" if dep in ("aux", "auxpass") and pos == "VERB" else pos,
            tag,
            dep,
            token.head.i,
            token.ent_type_,
            token.ent_iob_ == "B",
        )

    def _look_up(self, text: str, tag: str) -> tuple[str, str]:
        """Lemma and coarse tag follow from word and fine tag, so the slow rules run once a pair."""
        doc = Doc(self._nlp.vocab, words=[text], tags=[tag])
        for name in _RULE_PIPES:
            doc = self._nlp.get_pipe(name)(doc)
        self._forms[text, tag] = form = doc[0].lemma_.lower(), doc[0].pos_
        return form


def _with_parses(collection: Collection, new: dict[int, Parse]) -> Collection:
    if not new:
        return collection
    names = NameGuide(
        parse.lead or parse.title
        for place, parse in (*collection.parses.items(), *new.items())
        if parse.lead or not is_title_case(collection.articles[place].title)
    )
    repaired = {place: Parse(names.repair(p.title), p.lead) for place, p in new.items()}
    return Collection(collection.articles, {**collection.parses, **repaired})
