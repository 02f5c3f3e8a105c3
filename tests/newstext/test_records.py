from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newstext.article import Article
from newstext.identity import identity
from newstext.records import FIELDS, BadRecord, decode_article, encode_article, read_article


def test_a_mapping_takes_dotted_paths():
    record = {"head": "Ferry resumes", "links": [{"to": "https://www.post.example/a"}], "id": 7}
    article = read_article(record, {"title": "head", "url": "links.0.to"})
    assert (article.title, article.source, article.external_id) == (
        "Ferry resumes",
        "post.example",
        "7",
    )
    assert decode_article(encode_article(article), "", "", {"title": "head"}) == article


@pytest.mark.parametrize(
    ("payload", "reason"),
    [
        (None, "an empty message"),
        (b"[1]", "not a JSON object"),
        (b'{"title": "\xff"}', "not UTF-8 text"),
        (b'{"title": ', "not JSON: Expecting value"),
        (b'{"title": " <br> "}', "neither a title nor a text"),
        (b'{"title": {"a": 1}}', "the title is not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 5_000_001, "larger than 5,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_is_rejected_with_its_reason(payload, reason):
    assert decode_article(payload, "topic", "offset 1").reason == reason


def test_two_ids_stay_two():
    ids = [2**70, 2**70 + 1, "a" * 500, "a" * 501, "a\0", "a", 0]
    assert len({identity(read_article({"id": n, "title": "A"})) for n in ids}) == len(ids)


def test_identity():
    edited = Article("A", source="post.example", external_id="1")
    assert identity(edited) == identity(replace(edited, title="B"))
    assert identity(edited) != identity(replace(edited, source="star.example"))
    linked = Article("A", url="http://www.post.example/a/")
    assert identity(linked) == identity(replace(linked, url="https://post.example/a", text="B"))
    assert identity(linked) != identity(replace(linked, title="B"))
    editions = [replace(linked, published=datetime(2026, 3, day, tzinfo=UTC)) for day in (2, 3)]
    assert identity(editions[0]) != identity(editions[1])


def test_text_that_looks_like_markup_survives_being_sent():
    article = read_article({"title": "A", "text": "<p>The &lt;b&gt; tag is back.</p>"})
    assert decode_article(encode_article(article), "", "").lead == "The <b> tag is back."


values = st.text() | st.integers() | st.floats() | st.none() | st.lists(st.text(), max_size=2)


@given(st.fixed_dictionaries(dict.fromkeys(FIELDS, values)))
def test_any_record_is_refused_or_survives_being_sent(record):
    try:
        article = read_article(record)
    except BadRecord:
        return
    assert decode_article(encode_article(article), "", "") == article
