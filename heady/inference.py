"""Section 3.3: choosing the pattern for a collection's headline."""

from collections import Counter

from heady.extraction import Extraction, capped, combine_entity_types
from heady.model import EventModel
from heady.proposal import Proposal
from heady.realisation import realise
from heady.salience import Salience, stems_in

MAX_PROPOSALS = 8


def propose(extraction: Extraction, model: EventModel | None, max_length: int) -> list[Proposal]:
    articles = extraction.collection.articles
    salience = Salience([articles[place] for place in capped(range(len(articles)))])
    proposals: dict[str, Proposal] = {}
    for group in extraction.groups.values():
        counts = Counter(found.core for found in group)
        for found in group:
            if text := realise(found, extraction.entities, salience, max_length):
                score = salience.fit(stems_in(text)) * counts[found.core] ** 0.1
                if text not in proposals or score > proposals[text].score:
                    pattern = combine_entity_types(found, extraction.entities)[0]
                    proposals[text] = Proposal(text, pattern, score, tuple(found.statement.places))
    return sorted(proposals.values(), key=lambda proposal: -proposal.score)[:MAX_PROPOSALS]
