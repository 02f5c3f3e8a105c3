from newstext import parsing
from newstext.collection import Parse
from newstext.model import locate_model

LEAD = "Petra Quillon has not resigned as mayor of Fenwold."


def test_a_parse_comes_back_from_storage_unchanged(parser):
    parse = Parse(*parser.parse(["", LEAD]))
    assert Parse.from_bytes(parse.to_bytes()) == parse
    assert (parse.title.text, parse.lead.text) == ("", LEAD)


def test_the_vocabulary_is_bounded_and_parses_stay_the_same(monkeypatch):
    parser = parsing.Parser(locate_model())
    before = parser.parse([LEAD])
    limit = len(parser._nlp.vocab.strings) + 100
    monkeypatch.setattr(parsing, "MAX_STRINGS", limit)
    parser.parse([f"Zork{n} won" for n in range(200)])
    assert len(parser._nlp.vocab.strings) > limit
    assert parser.parse([LEAD]) == before
    assert len(parser._nlp.vocab.strings) <= limit
