"""Invented news, and a store that keeps a clusterer's changes as the database does."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from clustering import Clusterer, Member
from newstext.article import Article

START = datetime(2026, 3, 2, 6, tzinfo=UTC)
DAY = 86400

FERRY = [
    (
        "Three dead in Port Alder ferry fire",
        "Three people were killed when a ferry caught fire off Port Alder on Tuesday, police said.",
    ),
    (
        "Blaze aboard Port Alder ferry leaves passengers dead",
        "Rescuers pulled dozens from the water after fire swept a ferry near Port Alder.",
    ),
    (
        "Coastguard searches burnt ferry off Port Alder",
        "The coastguard boarded the ferry that burned off Port Alder, where three died.",
    ),
    (
        "Port Alder ferry fire began in engine room, crew say",
        "Crew members said that the deadly ferry fire started in the engine room.",
    ),
    (
        "Survivors describe escape from burning ferry",
        "Passengers jumped into the sea off Port Alder as fire spread through the ferry.",
    ),
]
LAWSUIT = [
    (
        "Brackley Mills sues Tarnwick Steel over patents",
        "Brackley Mills sued Tarnwick Steel on Monday, accusing it of copying a furnace design.",
    ),
    (
        "Tarnwick Steel Sued By Rival",
        "Tarnwick Steel has been sued by Brackley Mills in a dispute over three furnace patents.",
    ),
    (
        "Tarnwick Steel faces patent lawsuit",
        "Tarnwick Steel is facing a lawsuit from Brackley Mills, court papers showed.",
    ),
    (
        "Furnace feud heads to court",
        "Brackley Mills has taken Tarnwick Steel to court over a furnace design.",
    ),
    (
        "Steelmaker Tarnwick hit with patent suit",
        "Tarnwick Steel was sued on Monday by its rival Brackley Mills.",
    ),
]


def article(title, text="", source="post.example", hours=0.0, **more):
    published = None if hours is None else START + timedelta(hours=hours)
    return Article(title=title, text=text, source=source, published=published, **more)


def reports(event, hours=0.0, **more):
    """An outlet for each wording, ten minutes apart."""
    return [
        article(title, text, f"outlet{n}.example", None if hours is None else hours + n / 6, **more)
        for n, (title, text) in enumerate(event)
    ]


def words(rng, count):
    return ["".join(rng.choices("bcfhjklmpqrtvwxz", k=6)) for _ in range(count)]


def report_on(rng, subject, common, hours, source=None):
    """A report in a made-up language: its subject's words among common ones."""
    title = rng.sample(subject, 5) + rng.sample(common, 2)
    text = rng.sample(subject, 8) + rng.sample(common, 8)
    rng.shuffle(title)
    rng.shuffle(text)
    source = source or f"outlet{rng.randrange(30)}.example"
    return article(" ".join(title), " ".join(text) + ".", source, hours)


def stream(seed, days=3, events=60, blur=0):
    """(true story, article) in time order. With `blur`, events share that many subject words."""
    rng = random.Random(seed)
    common, themes = words(rng, 400), [words(rng, blur) for _ in range(4)]
    items = []
    for event in range(events):
        subject = rng.choice(themes) + words(rng, 12 - blur)
        began, lasts = rng.uniform(0, days * 24), rng.choice([6, 6, 24, days * 8])
        for _ in range(rng.choice([1, 1, 2, 4, 7, 15])):
            hours = began + rng.uniform(0, lasts)
            report = report_on(rng, subject, common, hours)
            items.append((event, report))
            if rng.random() < 0.15:
                source = rng.choice([report.source, "wire.example"])
                items.append((event, article(report.title, report.text, source, hours + 1)))
    return sorted(items, key=lambda item: item[1].published)


def filler(count, hours=0.0, over_hours=1.0):
    """Articles that have nothing to do with each other."""
    rng = random.Random(hours)
    return [
        article(
            " ".join(words(rng, 6)),
            source=f"outlet{n % 9}.example",
            hours=hours + over_hours * n / count,
        )
        for n in range(count)
    ]


class Store:
    """Applies `Changes`, and checks what they promise."""

    def __init__(self):
        self.clusterer = Clusterer()
        self.placements, self.story, self.predecessors, self.merged = [], [], {}, {}
        self.moved, self.horizon = 0, None

    def add(self, articles):
        first = len(self.story)
        changes = self.clusterer.add(list(enumerate(articles, first)))
        assert [p.article_id for p in changes.placements] == list(
            range(first, first + len(articles))
        )
        reported = set(self.story) - {None}
        assert set(changes.merges) <= reported
        self.merged |= changes.merges
        self.story = [
            changes.moves.get(n, changes.merges.get(s, s)) for n, s in enumerate(self.story)
        ]
        self.story += [placed.story_id for placed in changes.placements]
        live = set(self.story)
        assert reported - set(changes.merges) <= live
        assert live.isdisjoint(self.merged)
        assert {
            *changes.merges.values(),
            *changes.predecessors,
            *changes.predecessors.values(),
        } <= live
        links = {s: changes.merges.get(p, p) for s, p in self.predecessors.items() if s in live}
        self.predecessors = {s: p for s, p in links.items() if s != p} | changes.predecessors
        self.placements += changes.placements
        self.moved += len(changes.moves)
        self.horizon = changes.horizon
        return self

    def restart(self):
        members = [
            Member(placed.article_id, story, placed.time, placed.features)
            for placed, story in zip(self.placements, self.story, strict=True)
            if story is not None and placed.time >= self.horizon
        ]
        self.clusterer = Clusterer.restore(self.clusterer.checkpoint(), members)
        return self

    def stories(self):
        grouped = defaultdict(list)
        for placed, story in zip(self.placements, self.story, strict=True):
            if story is not None:
                grouped[story].append(placed)
        return grouped

    def counts(self):
        """Each story's distinct articles, largest first."""
        return sorted(
            (sum(not p.repeat for p in story) for story in self.stories().values()), reverse=True
        )


def cluster(articles):
    return Store().add(articles)
