import socket
from html.parser import HTMLParser

import pytest

from rarelex import RarelexError
from rarelex.formats.terms.glossary_formats import FORMATS
from rarelex.jobs.termbase import termbase
from rarelex.web import server

MARKUP = "\"'><script>alert(1)</script>{{ 7*7 }}&amp;"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def decide(client, term, headers=None, **fields):
    stamp = dict(Page(client.get("/term", query_string={"term": term}).text).attributes)["data-stamp"]
    form = {"term": term, "stamp": stamp, "ruling": "accepted"} | fields
    return client.post("/verdicts", data=form, headers=headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test:8437", "Origin": "http://localhost.example.test:8437"},
        {"Host": "localhost:80@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_can_neither_read_nor_write(client, session, headers):
    for path in ("/", "/term?term=valve", "/changes", "/glossary?format=tsv", "/static/main.js"):
        assert client.get(path, headers=headers).status_code == 403
    assert decide(client, "valve", headers, translation="Ventil").status_code == 403
    assert session.termbase.revision() == 0
    assert decide(client, "valve", {"Origin": "http://localhost"}, translation="Ventil").status_code == 200


def test_another_site_may_link_to_the_page_but_not_embed_it(client):
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert client.get("/term?term=valve", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_a_tab_that_was_opened_on_another_model_is_turned_away(client, session):
    assert decide(client, "valve", {"Rarelex-Model": "other"}, translation="Ventil").status_code == 410
    assert session.termbase.revision() == 0


def test_markup_in_terms_notes_sentences_and_file_names_stays_text(client):
    decide(client, MARKUP, translation=MARKUP)
    decide(client, MARKUP, ruling="undecided", note=MARKUP)
    term = Page(client.get("/term", query_string={"term": MARKUP}).text)
    sentences = Page(client.get("/term?term=caliper&sentences=20").text)
    rows = Page(client.get("/changes").json["rows"])
    assert term.text.count(MARKUP) >= 3
    assert rows.text.count(MARKUP) == Page(client.get("/").text).text.count(MARKUP) == 2
    assert "caliper <img src=x onerror=alert(1)> {{ 7*7 }}" in sentences.text
    assert "a&amp;b'.txt" in sentences.text
    assert not {"script", "img"} & {*term.tags, *sentences.tags, *rows.tags}


def test_only_changed_rows_are_sent_unless_the_server_was_restarted(client):
    state = client.get("/changes").json
    decide(client, "valve", translation="Ventil")
    since = client.get(f"/changes?run={state['run']}&version={state['version']}").json
    assert (Page(since["rows"]).text.split(), since["counts"]["open"]) == (["valve", "Ventil", "accepted"], 5)
    assert Page(client.get("/changes?run=earlier&version=99").json["rows"]).tags.count("li") == 6


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "xlsx"])
def test_a_download_is_what_the_termbase_command_writes(client, model, tmp_path, format):
    decide(client, "valve", translation="Ventil")
    path = tmp_path / f"expected{FORMATS[format].suffixes[0]}"
    termbase(model, path, format=format, languages=("en", "de"))
    assert client.get(f"/glossary?format={format}&source=en&target=de").data == path.read_bytes()


def test_a_download_tells_what_it_left_out(client):
    decide(client, "valve", translation="Ventil")
    decide(client, "#1", translation="Nr. 1")
    assert "#1" in client.get("/glossary?format=omegat").headers["Rarelex-Download"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/glossary?format=tsv", "accepted"),
        ("/glossary?format=doc", "no format"),
        ("/glossary?format=tbx&source=en", "both codes"),
        ("/term?term=%20", "Type a word"),
        ("/term?term=" + "a" * 201, "at most 200"),
    ],
)
def test_a_mistake_gets_a_plain_message(client, path, cause):
    response = client.get(path)
    assert (response.status_code, response.mimetype) == (400, "text/plain")
    assert cause in response.text


def test_it_listens_on_loopback_and_gives_way_only_on_the_usual_port(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", port := taken.getsockname()[1])
        with pytest.raises(RarelexError, match=f"port {port}"):
            server.listen(port)
        with server.listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
