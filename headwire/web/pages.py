"""The pages."""

from datetime import UTC, datetime

from aiohttp import web
from sqlalchemy import Connection

from headwire.web import charts, parameters, timeline
from headwire.web.feed_health import feed_health
from headwire.web.reading import STORY_ID, View, read_clock, requested_story
from headwire.web.rendering import render
from storage import feeds, front_page, models, watches
from storage.listing import headlined_stories
from storage.search import find_articles

TOP_STORIES = 30
DEVELOPING_BESIDE_TOP = 10
DEVELOPING_STORIES = 60
SEARCH_RESULTS = 25


def front(conn: Connection, request: web.Request) -> web.Response:
    clock = read_clock(conn)
    top = front_page.top_stories(conn, clock.now, TOP_STORIES)
    return render(
        "front.html",
        request,
        clock=clock,
        top=top,
        axis=charts.shared_axis([story.first_published_at for story in top], clock.now),
        developing=front_page.developing_stories(conn, clock.now, DEVELOPING_BESIDE_TOP),
        feed_count=feeds.count(conn),
    )


def developing(conn: Connection, request: web.Request) -> web.Response:
    clock = read_clock(conn)
    found = front_page.developing_stories(conn, clock.now, DEVELOPING_STORIES)
    axis = charts.shared_axis([story.first_published_at for story in found], clock.now)
    return render("developing.html", request, clock=clock, developing=found, axis=axis)


def all_stories(conn: Connection, request: web.Request) -> web.Response:
    wanted = parameters.story_filter(request)
    page = parameters.page_of(
        request, lambda after, n: headlined_stories(conn, wanted, "latest", after, n)
    )
    return render("stories.html", request, page=page, outlets=front_page.recent_outlets(conn))


def story(conn: Connection, request: web.Request) -> web.Response:
    details = requested_story(conn, request)
    firsts = timeline.first_of_each_outlet(details.articles)
    times = [report.published_at for report in details.articles if not report.is_repeat]
    joined = [report.published_at for report in firsts]
    return render(
        "story.html",
        request,
        story=details,
        entries=timeline.fold_copies(details.articles),
        firsts=firsts,
        chart=charts.story_chart(times, joined) if len(times) > 1 else None,
    )


def search(conn: Connection, request: web.Request) -> web.Response:
    wanted = parameters.article_search(request)
    page = wanted and parameters.page_of(
        request, lambda after, n: find_articles(conn, wanted, after, n), SEARCH_RESULTS
    )
    outlets = front_page.recent_outlets(conn)
    return render("search.html", request, search=wanted, page=page, outlets=outlets)


def feed_list(conn: Connection, request: web.Request) -> web.Response:
    return render("feeds.html", request, feeds=feed_health(conn), now=datetime.now(UTC))


def watchlists(conn: Connection, request: web.Request) -> web.Response:
    return render("watches.html", request, watches=watches.all_watches(conn))


def learnt_events(conn: Connection, request: web.Request) -> web.Response:
    model = next((version for version in models.history(conn) if version.active), None)
    return render("events.html", request, model=model, events=models.strongest_events(conn))


VIEWS: dict[str, View] = {
    "/": front,
    "/developing": developing,
    "/stories": all_stories,
    f"/stories/{STORY_ID}": story,
    "/search": search,
    "/watches": watchlists,
    "/events": learnt_events,
    "/feeds": feed_list,
}
