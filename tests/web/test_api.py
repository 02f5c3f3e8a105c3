import base64
from urllib.parse import quote

import jsonschema
import pytest
from openapi_spec_validator import validate

from storage import feeds
from tests.web.newsroom import NOON


def all_pages(site, path, key, between=lambda: None):
    found, cursor = [], ""
    while cursor is not None:
        page = site.get(f"{path}&cursor={cursor}").json
        found += [item[key] for item in page["items"]]
        cursor = page["next_cursor"]
        between()
    return found


def test_paging_misses_and_repeats_nothing_while_news_arrives(site, news):
    keys = [news.story(f"Story {n}", size=1) for n in range(7)]

    def more_news():
        news.story("New", size=1, hours=1)
        news.article("Update", story=keys[0], hours=2)

    assert all_pages(site, "/api/stories?limit=2", "story_id", more_news) == keys[::-1]


def test_paging_by_time_passes_through_ties(site, news):
    late, *tied = (news.story("Ferry", size=1, hours=h) for h in (1, 0, 0, 0))
    expected = [late, *tied[::-1]]
    assert all_pages(site, "/api/stories?order=latest&limit=2", "story_id") == expected
    assert all_pages(site, "/api/search?q=ferry&limit=1", "article_id") == expected


def test_a_word_is_found_however_deep_in_the_list_its_stories_are(site, news):
    keys = [news.story("Bridge", size=1, hours=n) for n in range(40)]
    mentioned = [keys[n] for n in (39, 38, 37, 20, 19, 1)]
    for key in mentioned:
        news.article("Ferry", story=key, hours=-key)
    for order in "id", "latest":
        path = f"/api/stories?q=ferry&limit=1&order={order}"
        assert all_pages(site, path, "story_id") == mentioned


def test_stories_can_be_filtered(site, news):
    news.story("Ferries stop", size=2, hours=-24, source="Post")
    news.story("Bridge opens", size=3)
    expected = {
        "q=ferry": ["Ferries stop"],
        "outlet=post": ["Ferries stop"],
        "until=2021-03-08": ["Ferries stop"],
        "since=2021-03-09": ["Bridge opens"],
        "since=2021-03-09T13:00%2B02:00": ["Bridge opens"],
        "min_outlets=3": ["Bridge opens"],
        "since=24h": [],
        "outlet=%00%ff": [],
    }
    assert {q: all_pages(site, f"/api/stories?{q}", "headline") for q in expected} == expected


@pytest.mark.parametrize("db_url", ["sqlite"], indirect=True)
def test_a_bad_parameter_is_named(site):
    cursors = (b"2021-03-09 " + b"9" * 30, b"0001-01-01T00:00+09:00 1", b"\xff")
    for query in (
        *("limit=0", "limit=501", "limit=²", "min_outlets=" + "9" * 5000, "order=best", "q=*"),
        *("since=soon", "since=9999999w", "until=9999-12-31", "sinse=2021-03-09", "cursor=é"),
        *(f"cursor={base64.urlsafe_b64encode(cursor).decode()}" for cursor in cursors),
    ):
        error = site.get(f"/api/stories?{quote(query, safe='=')}", 400).json["error"]
        assert error.startswith(query.partition("=")[0] + ": ")
    assert site.get("/api/search", 400).json == {"error": "q: is required"}
    assert "GET" in site.get("/api/stories", 405, method="POST").headers["Allow"]


def test_every_answer_fits_the_openapi_description(db, site, news):
    key = news.story("Ferries stop", lead="All ferries from Velmar have stopped in a strike.")
    news.story("Bridge opens", size=2, headlined=False)
    with db.write() as conn:
        feeds.add(conn, [feeds.Feed(0, "https://a.example/", "https://a.example/", NOON, NOON)])
    news.learn("[1] buy [2]")
    description = site.get("/api/openapi.json").json
    validate(description)
    for path, item in description["paths"].items():
        answer = site.get(path.format(story_id=key) + "?q=ferry" * path.endswith("search")).json
        schema = item["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        schema |= {"components": description["components"]}
        jsonschema.validate(answer, schema)
        assert answer.get("items") or answer["articles"]
        assert not jsonschema.Draft202012Validator(schema).is_valid({})
