import shutil
from html.parser import HTMLParser

import pytest

from rarelex.evaluation import Evaluation, Record
from rarelex.report import findings, write_report

HOSTILE = [
    "<script>document.title='broken'</script>",
    '"><img src=x onerror=alert(1)>',
    "{{ 7 * 7 }}",
    "$\\x$ &amp;",
]
BANDS = ["frequent", "rare", "no vector"]


def evaluation():
    right = [Record(f"easy{i}", ["a"], ["a"], "frequent", confidence=0.9, margin=0.1) for i in range(30)]
    wrong = [
        Record(word, [word[::-1]], [HOSTILE[0]], "rare", confidence=0.2, margin=-0.1) for word in HOSTILE
    ]
    wrong.append(Record("snowstorms", ["schneestürme"], ["schneesturm"], "rare", confidence=0.5, margin=0.0))
    wrong.append(Record("glutenins", ["glutenine"], [], "no vector", has_vector=False))
    other = [Record(record.source, record.gold, record.gold, record.band) for record in right + wrong]
    return Evaluation(right + wrong, BANDS, "<b>signature", Evaluation(other, BANDS, "other"))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(evaluation(), path, "</title><script>")
    return path


def test_words_stay_text_and_nothing_is_fetched(report):
    page = Page(report)
    assert set(HOSTILE) <= set(page.texts)
    assert [tag for tag, _ in page.tags].count("script") == 1
    addresses = [value for _, named in page.tags for name, value in named.items() if name in ("src", "href")]
    assert [address.partition(";")[0] for address in addresses] == ["data:image/svg+xml"] * 2


def test_the_same_result_gives_the_same_page(report, tmp_path):
    write_report(evaluation(), tmp_path / "again.html", "</title><script>")
    assert (tmp_path / "again.html").read_bytes() == report.read_bytes()


def test_a_single_word_with_no_answer_still_makes_a_page(tmp_path):
    alone = Evaluation([Record("x", ["y"], [], "no vector", has_vector=False)], BANDS, "")
    write_report(alone, tmp_path / "report.html", "alone")
    assert any(text.startswith("100% of the errors") for text in Page(tmp_path / "report.html").texts)


def test_the_findings_follow_the_figures():
    said = list(findings.of_evaluation(evaluation()))
    assert said[0] == "This model is 16.7 points below the other (paired test, p = 0.031)."
    assert said[1].startswith("67% of the errors are hubs")
    assert not any("Copying" in sentence or "vocabulary lacks" in sentence for sentence in said)


@pytest.mark.parametrize(
    ("frequent", "rare", "opening"),
    [
        (40, 10, "Rare words are harder"),
        (10, 40, "Rare words are easier"),
        (27, 23, "These test words show no"),
    ],
)
def test_an_effect_of_frequency_is_claimed_only_when_it_is_clear(frequent, rare, opening):
    records = [
        Record(f"{band}{i}", ["a"], ["a" if i < right else f"{band}{i}"], band)
        for band, right in (("frequent", frequent), ("rare", rare))
        for i in range(50)
    ]
    assert next(findings.of_evaluation(Evaluation(records, BANDS, ""))).startswith(opening)


@pytest.mark.extra
def test_the_page_works_offline_in_chromium(report):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(offline=True).new_page()
        complaints, requests = [], []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: complaints.append(complaint))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri())
        shown = page.locator("#errors tbody tr:visible th")

        assert page.title() == "</title><script> · rarelex"
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True, True]
        assert shown.all_inner_texts() == [*HOSTILE, "snowstorms", "glutenins"]
        page.fill("[type=search]", "STU\u0308RME")
        assert shown.all_inner_texts() == ["snowstorms"]
        page.fill("[type=search]", "<script>")
        assert shown.all_inner_texts() == HOSTILE
        page.fill("[type=search]", "")
        page.locator("label", has_text="no vector").click()
        assert (shown.all_inner_texts(), page.inner_text("output")) == (["glutenins"], "1 shown")
        assert (complaints, requests) == ([], [report.as_uri()])
