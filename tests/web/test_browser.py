import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.parametrize("db_url", ["sqlite"], indirect=True)

POLL_MS = 10_000
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, site):
    """Its clock can be wound on. A script error or a breach of the CSP fails the test."""
    page = browser.new_page(base_url=site.url, viewport={"width": 1100, "height": 600})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
    page.on("request", lambda asked: "127.0.0.1:" in asked.url or faults.append(asked.url))
    page.clock.install()
    yield page
    page.close()
    assert not faults


def test_an_empty_page_fills_by_itself(page, news):
    page.goto("/")
    expect(page.locator("h1")).to_have_text("No news yet")
    news.story("Ferries stop")
    page.clock.fast_forward(POLL_MS)
    expect(page.locator(".stories h2")).to_have_text(["Ferries stop"])


def test_an_update_keeps_the_readers_place(page, news):
    keys = [news.story(f"Story {n}", size=2, hours=-n) for n in range(20)]
    page.goto("/")
    reading = page.locator(f"#story-{keys[12]} h2 a")
    reading.focus()
    place = reading.bounding_box()["y"]
    news.story("Big news", size=9)
    news.headline(keys[0], "A far longer headline, which takes up more lines than it did " * 3)
    news.headline(keys[12], "Story 12, revised")
    page.clock.fast_forward(POLL_MS)
    expect(reading).to_have_text("Story 12, revised")
    expect(reading).to_be_focused()
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)
    page.get_by_role("button", name="Show 1 new story").click()
    expect(page.locator(".stories h2 a").first).to_have_text("Big news")
    expect(page.locator(".stories h2 a").first).to_be_focused()


def test_opened_copies_stay_open(page, news):
    key = news.story("Ferries stop", size=1)
    news.article("Ferries stop", story=key, copy_of=key)
    page.goto(f"/stories/{key}")
    page.get_by_text("1 copy").click()
    news.article("Ferries stop", story=key, copy_of=key)
    page.clock.fast_forward(POLL_MS)
    expect(page.locator(".reports details li").nth(1)).to_be_visible()


def test_the_page_says_when_it_is_no_longer_live(page, site):
    page.goto("/")
    site.close()
    page.clock.fast_forward(POLL_MS)
    expect(page.get_by_text("Not updating")).to_be_visible()


def test_a_browser_with_the_token_gets_updates(page, db, news, open_site):
    page.goto(open_site(db, token="hunter2").url.replace("//", "//me:hunter2@"))
    news.story("Ferries stop")
    page.clock.fast_forward(POLL_MS)
    expect(page.locator(".stories h2")).to_have_text(["Ferries stop"])


def test_the_keyboard_is_enough(page, news):
    news.story("Bridge opens", size=3)
    news.story("Ferries stop", size=2)
    page.goto("/")
    for key in "j", "j", "k", "j", "Enter":
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Ferries stop")
    page.wait_for_load_state()
    page.keyboard.type("/jam OR bridge\n")
    expect(page.locator("mark")).to_have_text(["Bridge"] * 3)


def test_pages_fit_a_phone_and_follow_dark_mode(page, news):
    key = news.story("Ferry " + "W" * 69, lead="x" * 300, source="y" * 100)
    page.set_viewport_size({"width": 340, "height": 700})
    for path in "/", "/stories", f"/stories/{key}", "/search?q=ferry", "/feeds", "/watches":
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 21, 24)")
