import pytest

from newstext.language import guess_language, language_code
from newstext.records import read_article
from newstext.titles import clean_title
from newstext.urls import clean_url, masked, outlet_of, without_secrets

LEAD = "The ferry sailed again on Tuesday."


def lead(text, **record):
    return read_article({"title": "Ferry resumes", "text": text, **record}).lead


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("<b>Ferry</b> resumes<br/>today", "Ferry resumes today"),
        ("&lt;i&gt;Ferry&lt;/i&gt; &amp;amp; bus", "Ferry & bus"),
        ("Why x<y and the <video> tag matter", "Why x<y and the <video> tag matter"),
        ("Ferry\u200b\u202e re\xadsumes\x00\ud83d", "Ferry resumes"),
        ("The mayorâ€™s cafÃ©", "The mayor’s café"),
        ("\x1b[32mFerry\x1b[0m", "Ferry"),
        ("Cafe\u0301", "Café"),
        ("Ferry resumes - Harbour Post", "Ferry resumes"),
        ("Ferry resumes — The Harbour Post", "Ferry resumes"),
        ("Ferry resumes | HarbourPost.co.uk", "Ferry resumes"),
        ("Ferry resumes after repair | Local news | Harbour Post", "Ferry resumes after repair"),
        ("The ferry must go | Opinion | Harbour Post", "The ferry must go | Opinion"),
        ("Ferry is unsafe - report", "Ferry is unsafe - report"),
        ("Fenwold - Tarnwick line reopens", "Fenwold - Tarnwick line reopens"),
        ("Mayor sues Harbour Post", "Mayor sues Harbour Post"),
        ("Tickets for Tarnwick - FC Fenwold", "Tickets for Tarnwick - FC Fenwold"),
    ],
)
def test_titles(written, clean):
    assert clean_title(written, ["harbourpost.co.uk", "FC Fenwold"]) == clean


@pytest.mark.parametrize(
    "before",
    [
        "FENWOLD — ",
        "FENWOLD _ ",
        "FENWOLD: ",
        "ST. ALDER, Calif. (AP) -- ",
        "FENWOLD/TARNWICK, 15 Sept 2026 (Norwire) - ",
        "Port Alder (CNN) ",
        "Port Alder, Norland – ",
        "(Norwire) - ",
        "FENWOLD, Sept. 15, 2026 /Norwire/ -- ",
        "By Odile Marchbank and Jan de Wit FENWOLD (Norwire) - ",
        "By Odile Marchbank | ",
        "By Odile Marchbank, Staff Writer\n",
        "By Odile Marchbank, transport correspondent\n",
        "By Norwire\n",
        "<p>Odile Marchbank reports:</p>",
        "EXCLUSIVE: ",
        "<figure><img src=a><figcaption>Gulls circle.</figcaption></figure>",
        '<div class="wp-caption"><div>Gulls circle.</div> At dawn.</div>',
        "<p>Gulls circle the quay. (Ann Lee/Norwire)</p>",
        "<p>Gulls circle the quay. Photo: Ann Lee</p>",
        "<script>if (a<b) say('No.')</script><!-- Not this. -->",
        "<p>A summary line with no full stop</p><ul><li><a href=a>Is it safe?</a></li></ul>",
        "Ferry resumes\n",
        "Good morning. ",
        "Fenwold (dpa) - ",
        "ŁÓDŹ (AP) — ",
        "Reuters - ",
        "[Reuters] ",
        "Fenwold [Norland], September 15 (Norwire): ",
        "By Ann Lee. ",
        "By Ann Lee, Staff Writer - ",
        "By Ann Lee / Harbour Post — ",
        "<p>Gulls circle the quay. Photo: Ann Lee.</p>",
        "<p>Gulls circle the quay. REUTERS/Ann Lee</p>",
        '[caption id="a"]<img src=a> Gulls circle.[/caption]',
    ],
)
def test_what_stands_before_the_lead_is_dropped(before):
    assert lead(f"{before}{LEAD} Fares are unchanged.") == LEAD


@pytest.mark.parametrize(
    "sentence",
    [
        "By Tuesday, the ferry was back.",
        "By Monday Night the ferry was back.",
        "NASA - which built it - said no.",
        "Ann Lee - Fenwold's mayor - said no.",
        "Ann Lee (Labour) - Fenwold's mayor - said no.",
        "COVID-19 closed the port.",
        "FALSE: The ferry sank.",
        "NASA: The probe is lost.",
        "Sen. Ann T. Lee Jr. met U.S. Navy staff on St. Alder Rd. at 9 a.m. Tuesday.",
        "Hale Corp. Chairman Bo Orrin ranks No. 2 in Lee v. Fenwold.",
        "“Is it safe?” she asked.",
        "She said: “It is safe.”",
        "The talks moved to the U.S.",
        "Subscribe to Win, a Fenwold lottery, has closed.",
        "Video by a passenger shows the ferry listing.",
        "Fenwold – Tarnwick trains run again.",
        "Ann Lee — Fenwold's mayor — said no.",
        "Cllr. Ann Lee met Assoc. Prof. Bo Orrin.",
        "“We won. It is over,” she said.",
        "Read more books, the mayor told pupils on Tuesday.",
    ],
)
def test_a_sentence_is_kept_whole(sentence):
    assert lead(f"{sentence} The port is open.") == sentence


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ferry sailed\nagain on Tuesday.", LEAD),
        (f"{LEAD}Fares are unchanged.", LEAD),
        ("The ferry (pictured in May) sailed again on Tuesday.", LEAD),
        (f"<a href=a>{LEAD[:-1]} after a repair.</a>", f"{LEAD[:-1]} after a repair."),
        ("The ferry sailed on [&#8230;] Continue reading Ferry", "The ferry sailed on…"),
        ('The ferry sailed on <a href="https://po', "The ferry sailed on"),
        ("Read more...", ""),
        ("Read the original article on Harbour Post.", ""),
        ("Learn more »", ""),
        ("No description available.", ""),
        ("Der Beitrag Fähre erschien zuerst auf Hafenpost.", ""),
        ("<ul><li><a href=a>Ship is back</a> (Harbour Post)</li></ul>", ""),
        ("<a href=a>Ship is back</a> - <i>The Fenwold Courier</i>", ""),
        ("<a href=a>The ferry</a> sailed again on Tuesday.", LEAD),
        ("<a href=a>The ferry</a> sailed to Fenwold", "The ferry sailed to Fenwold"),
        ("The ferry sailed The post Ferry appeared first on Harbour Post.", "The ferry sailed"),
        ("Fenwold, Ohio — Ferries sail again.", "Ferries sail again."),
        ("「再開した。」と市長は述べた。次。", "「再開した。」と市長は述べた。"),
        ("<a href=a>Comments</a>", ""),
        ("<p>Article URL: <a href=a>https://a.example</a></p><p>Points: 3</p>", ""),
        ("The post Ferry resumes first appeared on Harbour Post.", ""),
    ],
)
def test_leads(text, expected):
    assert lead(text) == expected


def test_the_title_with_the_outlets_name_is_no_lead():
    assert lead("Ferry resumes - Harbour Post", source="Harbour Post") == ""


def test_click_and_session_ids_leave_the_address():
    written = "https://post.example/a;jsessionid=F3?id=3&gbraid=1&srsltid=2&cid=rss"
    assert clean_url(written) == "https://post.example/a?id=3"


def test_an_ordinal_does_not_end_a_german_sentence():
    assert lead("Sie fährt am 3. Mai. Gut.", language="de-AT") == "Sie fährt am 3. Mai."


@pytest.mark.parametrize(
    ("title", "language"),
    [
        ("Ferry resumes", "en"),
        ("Two die as van hits Los Angeles café", "en"),
        ("Von der Heide visits El Paso", "en"),
        ("Señora Ibáñez reopens bakery", "en"),
        ("What 青葉 means to Fenwold", "en"),
        ("Fähre fährt nach Reparatur wieder", "de"),
        ("Stadtrat beschließt Haushalt", "de"),
        ("Le conseil vote pour une bibliothèque", "fr"),
        ("El ferri vuelve tras la avería", "es"),
        ("Паром снова ходит", "ru"),
        ("渡轮恢复运营", "zh"),
        ("フェリーが運航を再開", "ja"),
        ("படகு மீண்டும் இயங்குகிறது", ""),
    ],
)
def test_languages(title, language):
    assert guess_language(title) == language


def test_language_tags():
    assert [language_code(t) for t in ("en_GB", "German", "fra", "und")] == ["en", "de", "fr", None]


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        (
            "HTTPS://Post.example/A?id=7&utm_source=x&fbclid=y#xtor=RSS",
            "https://post.example/A?id=7",
        ),
        ("https://post.example/?source=7&ref=rss#part", "https://post.example/?source=7#part"),
        ("https://ann:hush@post.example/a b", "https://post.example/a%20b"),
        ("https://not a host/", ""),
        ("javascript:alert(1)", ""),
    ],
)
def test_addresses(written, clean):
    assert clean_url(written) == clean


def test_outlets_and_secrets():
    assert outlet_of("https://www.post.example:8443/a") == "post.example"
    assert (
        without_secrets("https://a:b@c@x.example/?q=1&api_key=k")
        == "https://x.example/?q=1&api_key=***"
    )


def test_a_logged_address_has_nothing_that_might_be_a_key():
    url = "https://me:pw@x.example/private/9f8e7d6c5b4a39281706/feed.xml?u=s3cret#more"
    assert masked(url) == "https://x.example/private/***/feed.xml?u=***"
