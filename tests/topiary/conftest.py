import random

import pytest

from newstext.article import Article

SUBJECTS = {
    "Fenwold": "pier ferry harbour dredger tide quay mooring lighthouse",
    "Tarnwick Steel": "furnace patent ingot smelter alloy foundry slag girder",
    "Lindmere": "hospital nurse ward surgeon clinic patient bed ambulance",
    "Brackley": "wheat barley harvest tractor silo drought orchard granary",
}


@pytest.fixture(scope="session")
def parse(parser):
    return lambda text: parser.parse([text])[0]


@pytest.fixture(scope="session")
def archive():
    """Twelve articles on each of four subjects, each with a vocabulary of its own."""
    rng = random.Random(0)
    articles = []
    for name, vocabulary in SUBJECTS.items():
        for _ in range(12):
            a, b, c, d, e = rng.sample(vocabulary.split(), 5)
            text = f"The {a} of {name} is by the {b}. In {name}, a {c} and a {d} are on the {e}."
            articles.append(Article(text=text))
    return articles
