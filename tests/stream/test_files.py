import gzip
import io
import json
import sys

import pytest
from structlog.testing import capture_logs

from newstext.article import Article
from newstext.errors import HeadwireError
from stream.files import read_articles, read_collections

RECORDS = [
    {"id": "1", "title": "Café’s ferry, again", "published": "2026-03-25T14:20:00Z"},
    {"id": "2", "title": "Mill hires", "published": "2026-03-04T09:00:00Z"},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
TABLE = (
    'id,title,published\n1,"Café’s ferry, again",2026-03-25 14:20\n2,Mill hires,2026-03-04 09:00\n'
)
FORMS = {
    "JSON Lines": LINES.encode(),
    "JSON Lines from Windows": ("\n" + LINES).replace("\n", "\r\n").encode("utf-8-sig"),
    "JSON Lines in UTF-16": LINES.encode("utf-16"),
    "gzipped": gzip.compress(LINES.encode()),
    "array": json.dumps(RECORDS).encode(),
    "indented array": json.dumps(RECORDS, indent=2).encode(),
    "array of lines": ("[\n" + ",\n".join(LINES.splitlines()) + "\n]").encode(),
    "indented values": "\n".join(json.dumps(r, indent=2) for r in RECORDS).encode(),
    "wrapped": json.dumps({"status": "ok", "articles": RECORDS}).encode(),
    "CSV": TABLE.encode(),
    "CSV from Excel": TABLE.replace("\n", "\r\n").encode("cp1252"),
    "Unicode text from Excel": (
        "ID\tTitle \tPublished\n1\tCafé’s ferry, again\t3/25/2026 2:20 PM\n"
        "2\tMill hires\t3/4/2026 9:00 AM\n"
    ).encode("utf-16"),
    "report": (
        "sep=;\nPress review;;\n\nid;title;published;\n1;Café’s ferry, again;25/03/2026 14:20;\n"
        ";;;\n2;Mill hires;04/03/2026 09:00;\n"
    ).encode("utf-8-sig"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, *arguments, reader=read_articles):
        path = tmp_path / "input"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(reader(str(path), *arguments))

    return read


def outline(results):
    return [r.title if isinstance(r, Article) else r.place for r in results]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_articles_from_a_file_or_a_pipe(form, read, monkeypatch):
    articles = read(FORMS[form])
    assert [
        {"id": a.external_id, "title": a.title, "published": f"{a.published:%Y-%m-%dT%H:%M:%SZ}"}
        for a in articles
    ] == RECORDS
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(FORMS[form]))))
    assert list(read_articles("-")) == articles


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            'oops\n{"title":"A"}\n\n{"title":\n7\n{"title":"B"}',
            ["line 1", "A", "line 4", "line 5", "B"],
        ),
        ('[1, 2]\n{"title":"A"}\n', ["line 1", "A"]),
        (
            '{"title":"A"}\n{"title":"' + "x" * 11_000_000 + '"}\n{"title":"B"}',
            ["A", "line 2", "B"],
        ),
        ('[{"title":"A"},{"title":oops},{"title":"B"},{"tit', ["A", "item 2", "B", "item 4"]),
        ('[\n {"title": x,\n  "a": [{}, {}]},\n {"title": "B"}\n]', ["item 1", "B"]),
        ('title,text\nA,"two\nlines"\nB,too,many\nC,\n', ["A", "line 4", "C"]),
        ('title,text\nA,"never closed\nB,b\nC,c\n', ["A", "B", "C"]),
        ('title,text\n"Safe" ferry sinks,a\n', ['"Safe" ferry sinks']),
    ],
    ids=range(8),
)
def test_a_bad_record_costs_no_other(content, expected, read):
    assert outline(read(content)) == expected


def test_ids_that_a_spreadsheet_rounded_do_not_merge_rows(read):
    articles = read("id,title\n1.23457E+18,A\n1.23457E+18,B\n12.0,C\n")
    assert [article.external_id for article in articles] == [None, None, "12"]


def test_columns_are_mapped(read):
    (article,) = read("Head line,Title\nFerry resumes,Dr\n", {"title": "head line"})
    assert article.title == "Ferry resumes"


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        ("headline,body\nA,B\n", {}, 'starts with "headline,body"'),
        ("title,body\nA,B\n", {"text": "story"}, "has no column story"),
        ("title,Title\nA,B\n", {}, "two columns called title"),
        ("title,published\nA,03/04/2026\n", {}, "line 2: the date 03/04/2026 could be"),
        ("title\nПаром вернулся\n".encode("cp1251"), {}, "Save it as UTF-8"),
        (b"PK\x03\x04", {}, "Excel workbook"),
        (gzip.compress(LINES.encode())[:-20], {}, "incomplete gzip file"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, fields, message, read):
    with pytest.raises(HeadwireError, match=message):
        read(content, fields)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HeadwireError, match=r"none\.csv: No such file"):
        list(read_articles(str(tmp_path / "none.csv")))


def test_the_order_of_day_and_month_can_be_given(read):
    assert read("title,published\nA,03/04/2026\n", {}, "MDY")[0].published.month == 3


def test_a_collection_is_oldest_first_and_keeps_its_good_articles(read):
    content = json.dumps({"id": 7, "articles": [*RECORDS, {}], "references": ["R"]}) + "\n{}\n"
    bad_article, collection, bad_line = read(content, reader=read_collections)
    assert outline([bad_article, bad_line]) == ["line 1, article 3", "line 2"]
    assert (collection.id, collection.references) == (7, ("R",))
    assert outline(collection.articles) == ["Mill hires", "Café’s ferry, again"]


@pytest.mark.parametrize("content", ["title\nWałęsa w Łodzi\n", '{"title": "Wałęsa w Łodzi"}\n'])
def test_a_code_page_can_be_named(content, read):
    data = content.encode("cp1250")
    assert outline(read(data, {}, None, "windows-1250")) == ["Wałęsa w Łodzi"]
    for encoding, message in ("utf-8", "is not in utf-8"), ("polish", "No encoding is called"):
        with pytest.raises(HeadwireError, match=message):
            read(data, {}, None, encoding)


def test_an_assumed_code_page_is_reported_with_the_words_that_depend_on_it(read):
    with capture_logs() as logs:
        read("title\nWałęsa wins\n")
        read("title\nWałęsa wins\n".encode("cp1250"))
    [warning] = logs
    assert warning["words"] == "Wa³êsa"
    assert "--encoding" in warning["event"]


def test_an_empty_file_is_read_in_silence(read, caplog):
    assert read("") == []
    assert not caplog.records


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"title": "A"},\n{"title": "B"}\n', ["A", "B"]),
        ('{"articles": [\n{"title": "A"},\n{"title": "B"}\n]}\n', ["A", "B"]),
        ('{"n": 3, "items": [{"title": "A"}, {"title": "B"}, {"tit', ["A", "B", "item 3"]),
        (
            '{\n "data": [\n  {"title": "A"},\n  {"title": x},\n  {"title": "B"}\n ]\n}',
            ["A", "item 2", "B"],
        ),
        ('title,text\nA,"Code:\n{""a"": 1}\nruns."\nB,\n', ["A", "B"]),
        ("\ufefftitle\nA\n\ufefftitle\nB\n", ["A", "B"]),
    ],
)
def test_exports_that_are_joined_cut_or_laid_out_oddly(content, expected, read):
    assert outline(read(content)) == expected


def test_a_mapped_key_that_no_article_has_is_a_mistake(read):
    content = '{"headline": "A", "text": "It sailed.", "when": null}\n'
    assert outline(read(content, {"title": "headline", "published": "when"})) == ["A"]
    with pytest.raises(HeadwireError, match="has the key hedline"):
        read(content, {"title": "hedline"})
