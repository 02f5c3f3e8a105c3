import random
from dataclasses import replace

import pytest

from tests.clustering.newsroom import (
    DAY,
    FERRY,
    LAWSUIT,
    Store,
    article,
    cluster,
    filler,
    report_on,
    reports,
    words,
)

ABROAD = {
    "de": (
        [
            "Fähre brennt vor Erlenhafen: drei Tote",
            "Drei Tote bei Brand auf Fähre vor Erlenhafen",
            "Brand auf einer Fahre vor ERLENHAFEN fordert Tote",
        ],
        [
            "Der Stadtrat von Moorfeld hat sich für eine neue Bibliothek entschieden",
            "Neue Bibliothek: Stadtrat in Moorfeld stimmt zu",
            "Moorfeld bekommt eine neue Bibliothek",
        ],
    ),
    "ru": (
        [
            "Пожар на пароме у Ольховска: трое погибших",
            "У Ольховска загорелся паром, есть погибшие в пожаре",
            "Трое погибли при пожаре на пароме возле Ольховска",
        ],
        [
            "Совет Болотина одобрил новую библиотеку",
            "В Болотине построят новую библиотеку",
            "Совет решил: Болотину нужна библиотека",
        ],
    ),
    "zh": (
        ["桤木港渡轮起火三人死亡", "桤木港一渡轮起火，已致三人遇难", "渡轮在桤木港外起火 三人死亡"],
        ["芬沃市议会批准新建图书馆", "芬沃市将新建图书馆", "新建图书馆计划获芬沃市议会通过"],
    ),
    "hi": (
        [
            "आल्डर बंदरगाह के पास नौका में आग, तीन की मौत",
            "नौका में आग लगने से आल्डर बंदरगाह पर तीन मरे",
            "आल्डर में नौका आग हादसा: तीन लोगों की मौत",
        ],
        [
            "फेनवोल्ड परिषद ने नए पुस्तकालय को मंजूरी दी",
            "फेनवोल्ड में बनेगा पुस्तकालय, परिषद की मंजूरी",
            "पुस्तकालय योजना को फेनवोल्ड परिषद से मंजूरी",
        ],
    ),
}


@pytest.mark.parametrize("hours", [0, None])
def test_two_events_make_two_stories_from_a_cold_start(hours):
    mixed = [
        a for pair in zip(reports(FERRY, hours), reports(LAWSUIT, hours), strict=True) for a in pair
    ]
    assert cluster(mixed).story == [0, 1] * 5


def test_titles_alone_are_enough():
    titles = reports([(title, "") for title, _ in FERRY[:4] + LAWSUIT[:3]])
    assert cluster(titles).story == [0, 0, 0, 0, 4, 4, 4]


def test_texts_alone_are_enough():
    assert cluster(reports([("", text) for _, text in FERRY[:3] + LAWSUIT])).counts() == [5, 3]


@pytest.mark.parametrize("language", ABROAD)
def test_other_languages_and_scripts(language):
    titles = [(title, "") for event in ABROAD[language] for title in event]
    assert cluster(reports(titles, language=language)).story == [0, 0, 0, 3, 3, 3]


def test_one_outlet_can_make_a_story_with_different_reports():
    assert cluster([replace(a, source="post.example") for a in reports(FERRY)]).counts() == [5]


def test_articles_without_content_words_stand_alone():
    assert (
        cluster(reports([("It is", ""), ("?!", ""), ("🙂", "…"), ("It is", "")])).counts()
        == [1] * 4
    )


def test_stories_that_converge_merge_into_the_larger():
    rng = random.Random(1)
    one, other, common = words(rng, 10), words(rng, 10), words(rng, 400)
    store = Store().add([report_on(rng, subject, common, 0) for subject in [one] * 2 + [other] * 6])
    assert store.story == [0] * 2 + [2] * 6
    store.add([report_on(rng, one + other, common, 1) for _ in range(12)])
    assert store.merged == {0: 2}
    assert set(store.story) == {2}


@pytest.mark.parametrize("restarts", [False, True])
def test_a_saga_becomes_linked_follow_ups_of_at_most_14_days(restarts):
    rng = random.Random(2)
    subject, common, store = words(rng, 9), words(rng, 400), Store()
    for day in range(45):
        saga = [report_on(rng, subject, common, 24 * day + 6 * n) for n in range(4)]
        store.add(sorted(saga + filler(60, 24 * day, 24), key=lambda a: a.published))
        if restarts:
            store.restart()
    parts = {story: placed for story, placed in store.stories().items() if len(placed) >= 5}
    assert 4 <= len(parts) <= 8
    assert sum(map(len, parts.values())) > 170
    assert all(placed[-1].time - placed[0].time <= 14 * DAY for placed in parts.values())
    first, *later = sorted(parts)
    assert first not in store.predecessors
    assert all(store.predecessors[story] in parts for story in later)


def test_the_same_words_weeks_later_are_another_story():
    assert cluster(reports(FERRY) + reports(FERRY, hours=24 * 20)).story == [0] * 5 + [5] * 5


def test_enormous_fields_are_cut():
    huge = article(
        "Word " * 50_000, "Sentence Number 7. " * 50_000, url="http://a.example/" + "a-b" * 9999
    )
    long_word = article("x" * 100_000, "字" * 100_000)
    assert all(len(placed.features) < 2500 for placed in cluster([huge, long_word]).placements)
