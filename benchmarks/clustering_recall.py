"""Whether the index finds the story that an exhaustive search would join."""

import numpy as np

from clustering import Clusterer, layout
from clustering.arrivals import Arrival, queue, texts
from clustering.centroids import cosine_with_left, load_article
from clustering.compiled import Rows, entry_point
from clustering.model import Model
from clustering.neighbours import REACH_SECONDS, find_neighbours
from clustering.placing import best_story
from clustering.vectors import write_vector
from clustering.vocabulary import with_room
from clustering.window import Scratch, Window
from clustering.words import read_words


def both_choices(clusterer: Clusterer, arrival: Arrival) -> tuple[int, int]:
    """The rows of the stories that the index and an exhaustive search choose. Nothing joins.

    The exhaustive search compares the arrival with every article in the window, and judges
    every story that has one with the least cosine that the clusterer asks for.
    """
    clusterer.window = window = with_room(queue(clusterer.window, [arrival]))
    scratch, model = clusterer.scratch, clusterer.model
    cosines = np.zeros(window.totals[0]["articles"])
    _search(window, scratch, model, *texts([arrival]), cosines)
    indexed = _choose(window, scratch, model)

    rows = np.flatnonzero(cosines)
    neighbours = np.zeros(len(rows), layout.NEIGHBOUR)
    neighbours["row"] = rows[np.argsort(-cosines[rows])]
    neighbours["similarity"] = cosines[neighbours["row"]]
    scratch.counts["neighbours"] = len(rows)
    unbounded = scratch._replace(neighbours=neighbours, judged=np.zeros(len(rows), np.int32))
    return indexed, _choose(window, unbounded, model)


@entry_point
def _search(
    window: Window, scratch: Scratch, model: Model, text: Rows, incoming: Rows, cosines: Rows
) -> None:
    row = len(cosines)
    read_words(scratch, text, incoming[0], window.articles[row])
    write_vector(window, scratch, model.traits, window.articles[row])
    find_neighbours(window, scratch, row)
    for other in range(row):
        if abs(window.articles[other].time - window.articles[row].time) <= REACH_SECONDS:
            cosines[other] = cosine_with_left(window, scratch, other)


@entry_point
def _choose(window: Window, scratch: Scratch, model: Model) -> int:
    row = window.totals[0].articles
    load_article(window, scratch, row)
    time = window.articles[row].time
    return best_story(window, scratch, model, time, time)[0]
