import pytest

from heady import EventModel
from heady.model import UnreadableModel
from heady.slots import is_core
from heady.training import log_likelihood, train
from newstext.errors import HeadwireError
from tests.heady.weddings import LAWSUIT, WEDDING, groups_of


def cores_of(event):
    return {found.pattern for found in event.patterns if is_core(found.pattern)}


def test_events_gather_synonyms_and_keep_their_direction(model):
    events = [cores_of(model.event(n)) for n in range(len(model.event_support))]
    assert {"[1] sue [2]", "[1] file lawsuit against [2]"} in events
    assert {"[2] sue [1]", "[2] file lawsuit against [1]"} in events
    assert any({"[1] marry [2]", "[1] tie knot with [2]"} <= cores for cores in events)
    assert not any({"[1] marry [2]", "[1] sue [2]"} <= cores for cores in events)


def test_the_listing_has_each_event_in_one_order_of_its_slots(model):
    listed = [cores_of(event) for event in model.strongest_events(50)]
    assert sum(bool({"[1] sue [2]", "[2] sue [1]"} & cores) for cores in listed) == 1
    assert len(model.strongest_events(2)) == 2


def test_training_is_repeatable_and_survives_storage(corpus, model):
    stored = EventModel.from_bytes(train(corpus).to_bytes())
    assert stored.strongest_events(50) == model.strongest_events(50)
    assert log_likelihood(stored, corpus) == log_likelihood(model, corpus)


@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-40], lambda d: b"\x80\x04N."])
def test_a_damaged_or_pickled_model_is_refused(model, damage):
    with pytest.raises(UnreadableModel):
        EventModel.from_bytes(damage(model.to_bytes()))


def test_a_model_that_knows_the_events_explains_new_stories_better(collect, model):
    ignorant = train(groups_of(collect, WEDDING, 30))
    unseen = groups_of(collect, LAWSUIT, 5, seed=7)
    assert log_likelihood(model, unseen) > log_likelihood(ignorant, unseen)


def test_one_story_is_enough_and_none_is_not(corpus):
    assert "[1] marry [2]" in train(corpus[:1]).patterns
    with pytest.raises(HeadwireError, match="no event patterns"):
        train([b""])


def test_past_the_limit_the_rarest_patterns_are_left_out(corpus, model):
    patterns = train(corpus, max_patterns=30).patterns
    assert "[1] marry [2]" in patterns
    assert len(patterns) < len(model.patterns) / 2
