"""Multi-sentence compression (Filippova 2010): short paths through a graph of shared words."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from heady.extraction import MAX_SENTENCE_WORDS, capped
from heady.proposal import Proposal
from heady.realisation import capitalised
from newstext.collection import Collection
from newstext.sentence import Sentence, Word

MIN_WORDS = 8  # as in the paper
PATHS = 50  # shortest paths that are ranked again by their mean weight, as in the paper
MAX_STEPS = 3000  # of the search, which bounds its time
MAX_PROPOSALS = 5

_START, _END = 0, 1
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


@dataclass(slots=True)
class _Node:
    word: Word | None
    offsets: dict[int, int] = field(default_factory=dict)  # sentence -> place in it


_Edges = dict[int, list[tuple[float, int]]]


def msc(collection: Collection, max_length: int) -> list[Proposal]:
    """Fusions of the titles and leads, best first. They may be ungrammatical, or untrue."""
    sources = {
        sentence.text: (place, sentence)
        for place in capped(sorted(collection.parses))
        for sentence in (collection.parses[place].title, collection.parses[place].lead)
        if 0 < len(sentence) <= MAX_SENTENCE_WORDS
    }
    places = [place for place, _ in sources.values()]
    nodes, walks = _word_graph([sentence for _, sentence in sources.values()])
    found: dict[str, tuple[bool, Proposal]] = {}
    for cost, path in _shortest_paths(nodes, _weigh_edges(nodes, walks), max_length):
        words = [word for node in path if (word := nodes[node].word)]
        text = capitalised(_write(words))
        if len(text) <= max_length and any(word.pos in ("VERB", "AUX") for word in words):
            steps = set(pairwise(path))
            used = {
                places[n] for n, walk in enumerate(walks) if not steps.isdisjoint(pairwise(walk))
            }
            proposal = Proposal(text, "", -cost / len(words), tuple(sorted(used)))
            found.setdefault(text, (len(words) >= MIN_WORDS, proposal))
            if sum(is_long for is_long, _ in found.values()) >= PATHS:
                break
    ranked = sorted(found.values(), key=lambda pair: (not pair[0], -pair[1].score))
    return [proposal for _, proposal in ranked[:MAX_PROPOSALS]]


def _word_graph(sentences: list[Sentence]) -> tuple[list[_Node], list[list[int]]]:
    """The nodes, and each sentence as a walk over them. No node holds two words of a sentence."""
    nodes = [_Node(None), _Node(None)]
    by_key: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    texts: list[list[str]] = []
    walks = []
    for number, sentence in enumerate(sentences):
        words = [w for w in sentence.words if w.pos != "PUNCT" or w.tag in ("HYPH", ",")]
        text = ["", *(word.text.lower() for word in words), ""]
        texts.append(text)
        walk = [_START, *[_END] * (len(words) + 1)]
        nodes[_START].offsets[number], nodes[_END].offsets[number] = 0, len(words) + 1
        for at, word in enumerate(words, 1):
            alike = by_key[text[at], word.pos]
            overlaps = [
                (_overlap(nodes[node], texts, at), len(nodes[node].offsets), node)
                for node in alike
                if number not in nodes[node].offsets
            ]
            overlap, _, node = max(overlaps, default=(0, 0, _END))
            if not overlaps or (not overlap and word.pos not in _CONTENT):
                node = len(nodes)
                nodes.append(_Node(word))
                alike.append(node)
            nodes[node].offsets[number] = at
            walk[at] = node
        walks.append(walk)
    return nodes, walks


def _overlap(node: _Node, texts: list[list[str]], at: int) -> int:
    """How often the node has had the neighbours that the newest sentence's word has."""
    text = texts[-1]
    return sum(
        (texts[n][i - 1] == text[at - 1]) + (texts[n][i + 1] == text[at + 1])
        for n, i in node.offsets.items()
    )


def _weigh_edges(nodes: list[_Node], walks: list[list[int]]) -> _Edges:
    """The paper's equations 2 to 4: light edges join frequent words that come close together."""
    edges: _Edges = defaultdict(list)
    for left, right in dict.fromkeys(step for walk in walks for step in pairwise(walk)):
        before, after = nodes[left].offsets, nodes[right].offsets
        closeness = sum(1 / (after[n] - at) for n, at in before.items() if after.get(n, 0) > at)
        weight = (len(before) + len(after)) / closeness / (len(before) * len(after))
        edges[left].append((weight, right))
    return edges


def _shortest_paths(
    nodes: list[_Node], edges: _Edges, max_length: int
) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Loopless paths, lightest first, by A* with the exact distance to the end."""
    remaining = _distances_to_end(edges)
    queue: list[tuple[float, float, int, tuple[int, ...]]] = [(0.0, 0.0, 0, (_START,))]
    for _ in range(MAX_STEPS):
        if not queue:
            return
        _, cost, length, path = heapq.heappop(queue)
        if path[-1] == _END:
            yield cost, path
        for weight, node in edges[path[-1]]:
            word = nodes[node].word
            longer = length + (len(word.text) + word.space if word else 0)
            if node not in path and longer <= max_length + 1:
                total = cost + weight
                heapq.heappush(queue, (total + remaining[node], total, longer, (*path, node)))


def _distances_to_end(edges: _Edges) -> dict[int, float]:
    incoming: _Edges = defaultdict(list)
    for left, outgoing in edges.items():
        for weight, right in outgoing:
            incoming[right].append((weight, left))
    distances: dict[int, float] = {}
    queue = [(0.0, _END)]
    while queue:
        distance, node = heapq.heappop(queue)
        if node not in distances:
            distances[node] = distance
            for weight, left in incoming[node]:
                heapq.heappush(queue, (distance + weight, left))
    return distances


def _write(words: list[Word]) -> str:
    text = ""
    for word in words:
        clings = word.tag in (",", "POS", "HYPH") or word.text[0] in "'’%" or word.lemma == "not"
        if clings and word.text.lower() != "not":
            text = text.rstrip()
        text += word.text + ("" if word.tag in ("HYPH", "$") else " ")
    return text.strip(" ,-")
