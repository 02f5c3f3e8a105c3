import pytest

from heady import extract, propose, training_groups
from heady.entities import Mention, resolve_aliases
from heady.extraction import MAX_ARTICLES, combine_entity_types, spanning_tree
from heady.grammar import places_in
from heady.groups import read_groups
from newstext.article import Article
from newstext.collection import Collection


def group(extraction, *names):
    known = [entity.name for entity in extraction.entities]
    return extraction.groups.get(tuple(known.index(name) for name in names), [])


def patterns(extraction, *names):
    found = group(extraction, *names)
    return {
        p for occurrence in found for p in combine_entity_types(occurrence, extraction.entities)
    }


def smallest(collect, title, lead=""):
    """The shortest that any pattern of a sentence can be written."""
    extraction = extract(collect((title, lead), (title, lead)))
    found = [o for occurrences in extraction.groups.values() for o in occurrences]
    return min((o.statement.wording.write(o.words, {}) for o in found), key=len)


@pytest.mark.parametrize(
    ("short", "kind", "long", "same"),
    [
        ("walsh", "person", "peter walsh", True),
        ("peter", "person", "peter walsh", True),
        ("fwa", "organisation", "fenwold water authority", True),
        ("fenwold", "place", "fenwold rovers", False),
        ("anna walsh", "person", "peter walsh", False),
    ],
)
def test_aliases(short, kind, long, same):
    names = resolve_aliases([Mention(0, 1, 0, short, kind), Mention(0, 1, 0, long, "person")])
    assert (names[short] == names[long]) is same


def test_only_the_title_and_the_first_sentence_are_read(collect):
    lead = "Anna Brooks sued Peter Walsh."
    article = Article("Anna Brooks accuses Peter Walsh", f"{lead} Brooks praised Walsh.", lead)
    found = group(extract(collect(article, article)), "anna brooks", "peter walsh")
    assert {occurrence.core for occurrence in found} == {"[1] accuse [2]", "[1] sue [2]"}


def test_a_large_collection_is_capped(collect):
    one = collect(("Anna Brooks sues Peter Walsh", ""))
    large = Collection(one.articles * 80, dict.fromkeys(range(80), one.parses[0]))
    [found] = group(extract(large), "anna brooks", "peter walsh")
    assert len(found.statement.places) == MAX_ARTICLES


def test_subsets_hold_up_to_three_of_the_most_mentioned_entities(collect):
    lead = "Anna Brooks introduced Peter Walsh to Laura Finch in Paris."
    extraction = extract(collect(("", lead), ("", lead), ("", "Thomas Reed met Anna Brooks.")))
    names = [entity.name for entity in extraction.entities]
    assert names == ["anna brooks", "laura finch", "paris", "peter walsh"]
    assert sorted(map(len, extraction.groups)) == [1] * 4 + [2] * 6 + [3] * 4


def test_a_sentence_with_two_mentions_of_an_entity_gives_no_pattern_for_it(collect):
    lead = "Anna Brooks sued Peter Walsh after Walsh sold the farm."
    extraction = extract(collect(("", lead), ("", lead)))
    assert group(extraction, "anna brooks")
    assert not group(extraction, "anna brooks", "peter walsh")


def test_the_spanning_tree_joins_the_mentions_and_the_heuristics_complete_it(collect):
    lead = "Anna Brooks will file a lawsuit against Peter Walsh after a long dispute."
    [found] = group(extract(collect(("", lead), ("", lead))), "anna brooks", "peter walsh")
    clause = found.statement.wording.clause
    tree = spanning_tree(
        clause,
        list(found.statement.mentions.values())[:1]
        + [
            mention
            for mention in found.statement.mentions.values()
            if mention.name == "peter walsh"
        ],
    )
    assert clause.sentence.render(places_in(tree)) == "Brooks file lawsuit against Walsh"
    assert clause.sentence.render(places_in(found.words)) == (
        "Anna Brooks will file a lawsuit against Peter Walsh"
    )


def test_each_combination_of_types_is_a_pattern(collect):
    extraction = extract(
        collect(
            ("", "Senator Peter Walsh married Anna Brooks."),
            ("", "Peter Walsh married Anna Brooks, a singer."),
        )
    )
    assert patterns(extraction, "anna brooks", "peter walsh") == {
        f"[{his}:2] marries [{hers}:1]"
        for his in ("person", "senator")
        for hers in ("person", "singer")
    }


def test_slots_keep_who_did_what_to_whom(collect):
    extraction = extract(
        collect(
            ("Peter Walsh sues Anna Brooks", "Anna Brooks was sued by Peter Walsh on Monday."),
            ("Walsh sues Brooks", "Peter Walsh has sued Anna Brooks."),
        )
    )
    assert {found.core for found in group(extraction, "anna brooks", "peter walsh")} == {
        "[2] sue [1]"
    }
    assert patterns(extraction, "anna brooks", "peter walsh") == {
        "[person:2] sues [person:1]",
        "[person:1] sued by [person:2]",
    }


@pytest.mark.parametrize(
    ("lead", "shortest"),
    [
        (
            "Anna Brooks and Peter Walsh opened a bakery on Monday.",
            "Anna Brooks and Peter Walsh open bakery",
        ),
        ("Anna Brooks opened a bakery and hired two cooks.", "Anna Brooks opened bakery"),
        ("Anna Brooks, a retired nurse, has won the lottery.", "Anna Brooks wins lottery"),
        ("Anna Brooks won the lottery in 2019.", "Anna Brooks won lottery"),
        ("Anna Brooks was told to leave.", "Anna Brooks was told to leave"),
        ("Anna Brooks will not play in Paris.", "Anna Brooks will not play in Paris"),
        ("Anna Brooks will resign if the vote fails.", "Anna Brooks will resign if vote fails"),
        ("Anna Brooks stole a car, police said.", "Anna Brooks stole car, police say"),
        (
            "Anna Brooks stole a car, according to police.",
            "Anna Brooks stole car, according to police",
        ),
        ("A judge held Anna Brooks in contempt.", "judge holds Anna Brooks in contempt"),
        ("Paris banned scooters after midnight.", "Paris bans scooters after midnight"),
        (
            'Anna Brooks called the plan "a disaster in Paris."',
            'Anna Brooks calls plan "a disaster in Paris"',
        ),
    ],
)
def test_the_smallest_pattern_of_a_lead_is_whole_and_true(collect, lead, shortest):
    assert smallest(collect, "", lead) == shortest


@pytest.mark.parametrize(
    ("title", "shortest"),
    [
        ("Anna Brooks quits the council after a row over parking", "Anna Brooks quits the council"),
        ("Anna Brooks finds her dog a month after it vanished", None),
        ("Police: Anna Brooks stole a car", None),
        ("Three dead in Paris ferry fire", None),
    ],
)
def test_a_title_is_cut_only_at_a_safe_end(collect, title, shortest):
    assert smallest(collect, title) == (shortest or title)


@pytest.mark.parametrize(
    "title",
    [
        "Will Anna Brooks resign?",
        "Why Anna Brooks resigned",
        "I met Anna Brooks in Paris",
        "She sued Anna Brooks",
        "Brooks says",
        "",
    ],
)
def test_what_states_no_event_makes_no_headline(collect, title):
    assert propose(extract(collect((title, ""), (title, ""))), None, 75) == []


def test_a_story_without_names_has_its_nouns_for_entities(collect):
    extraction = extract(collect(("A storm floods the harbour", ""), ("The storm sinks boats", "")))
    assert {found.core for found in group(extraction, "storm")} == {
        "[1] flood harbour",
        "[1] sink boat",
    }


def test_stored_groups_hold_the_cores_and_patterns_of_each_subset(collect):
    collection = collect(*[("", "Anna Brooks sued Peter Walsh.")] * 2)
    groups = read_groups(training_groups(extract(collection)))
    assert len(groups) == 3
    assert ["[1] sue [2]", "[person:1] sues [person:2]"] in groups
    assert training_groups(extract(Collection((), {}))) == b""
