"""The nine systems of the paper's Table 1 and its baseline, beside Headwire's own forms."""

from collections.abc import Callable
from functools import partial

from newstext.collection import Collection
from topiary.combination import Proposal, combine, headline, propose, propose_topics, propose_trims
from topiary.leads import central_sentences
from topiary.outline import Outline
from topiary.salience import Salience
from topiary.story_topics import story_topics
from topiary.style import Style
from topiary.topics import TopicModel
from topiary.trimmer import Trimmer

System = Callable[[Collection, TopicModel, int], str]


def _baseline(collection: Collection, _: TopicModel, limit: int) -> str:
    return "".join((article.text or article.title)[:limit] for article in collection.articles[:1])


def _paper(
    collection: Collection, model: TopicModel, limit: int, *, style: Style, with_topics: bool
) -> str:
    salience = Salience(collection.articles)
    topics = story_topics(salience, model, publishable=False) if with_topics else []
    for _, sentence in central_sentences(collection, salience):
        if found := combine(Trimmer(Outline(sentence, style), limit), topics, limit, style):
            return headline(found[0].text, found[1])
    return ""


def _best(proposals: list[Proposal]) -> str:
    return proposals[0].text if proposals else ""


SYSTEMS: dict[str, System] = {
    "baseline": _baseline,
    **{
        name + ".HB" * have_be + ".E" * emergency: partial(
            _paper, style=Style(True, have_be, emergency), with_topics=name == "Top"
        )
        for name in ("Trim", "Top")
        for have_be in (False, True)
        for emergency in (False, True)
    },
    "UTD": lambda collection, model, limit: _best(propose_topics(collection, model, limit)),
    "trimmer": lambda collection, _, limit: _best(propose_trims(collection, limit)),
    "topiary": lambda collection, model, limit: _best(propose(collection, model, limit)),
}
