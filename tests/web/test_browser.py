import shutil
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from translate.storage.tbx import tbxfile

from rarelex.store.termbase import Termbase

pytestmark = pytest.mark.extra
expect.set_options(timeout=30_000)
MARKUP = '"><img src=x onerror=alert(1)>'


class Server:
    def __init__(self, model):
        self.model, self.port = model, 0
        self.start()

    def start(self):
        command = ["-m", "rarelex", "serve", self.model, "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def server(model):
    server = Server(model)
    yield server
    server.kill()


@pytest.fixture
def tab(browser, server):
    """Opens the page. No tab may raise an error, open a dialog, or ask anything of another address."""
    complaints = []

    def opened():
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("dialog", lambda dialog: complaints.append(dialog))
        page.on("request", lambda sent: server.address in sent.url or complaints.append(sent.url))
        page.goto(server.address)
        expect(page.locator("#term h2")).to_be_visible()
        return page

    with browser.new_context() as context:
        yield opened
    assert complaints == []


def press(page, *keys, until=None):
    for key in keys:
        page.keyboard.type(key[1:]) if key.startswith("'") else page.keyboard.press(key)
    if until:
        expect(page.locator("#said")).to_contain_text(until)


def look_up(page, term):
    press(page, "/", f"'{term}", "Enter")
    expect(page.locator("#term h2")).to_have_text(term)


def column(page, number, state="[data-state]"):
    return page.locator(f"#rows li{state} > :nth-child({number})").all_text_contents()


def test_thirty_verdicts_by_keyboard_outlive_a_killed_server(tab, server):
    page = tab()
    terms = column(page, 1)
    expected = {}
    for number, term in enumerate(terms[:30]):
        expect(page.locator("#term h2")).to_have_text(term)
        offered = page.locator(".choices b").all_text_contents()
        if number % 3 == 0:
            expected[term], keys = offered[0], ["Enter"]
        elif number % 3 == 1:
            expected[term], keys = offered[-1], [str(len(offered))]
        else:
            expected[term], keys = f"Größe {number}", ["t", f"'Größe {number}", "Enter"]
        press(page, *keys)
    expect(page.locator("#done")).to_contain_text("30 of")
    assert column(page, 1) == terms

    server.kill()
    press(page, "Enter", "Enter", until="Not saved")
    expect(page.get_by_role("alert")).to_contain_text("connection to rarelex is lost")
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#term h2")).to_have_text(terms[30])

    page = tab()
    accepted = "[data-state=accepted]"
    assert dict(zip(column(page, 1, accepted), column(page, 2, accepted), strict=True)) == expected
    with page.expect_download() as download:
        press(page, "g", "Enter")
    units = tbxfile.parsestring(download.value.path().read_bytes()).units
    found = {term: unit.target for unit in units for term in unit.xmlelement.itertext() if term in expected}
    assert download.value.suggested_filename == "bicycle.tbx"
    assert found == expected


def test_keys_pressed_faster_than_the_server_answers_keep_their_order(tab, model):
    page = tab()
    terms = column(page, 1)
    press(
        page, "x", "d", "j", "t", "'axe rad", "Enter", "n", "'a note", "Enter", "r", "x", "u", until="Undone"
    )
    assert [(v.ruling, v.term, v.note) for v in Termbase(model).verdicts()] == [
        ("not a term", terms[0], ""),
        ("do not translate", terms[1], ""),
        ("accepted", terms[3], ""),
        ("undecided", terms[4], "a note"),
        ("rejected", terms[4], ""),
    ]
    assert column(page, 2)[3] == "axe rad"
    expect(page.locator("#term h2")).to_have_text(terms[5])


def test_completing_selecting_filtering_and_accepting_many(tab, model):
    page = tab()
    look_up(page, "brake lever")
    press(page, "t", "'bremsh")
    expect(page.locator("#completions li bdi")).to_have_text(["Bremshebel"])
    press(page, "ArrowDown", "Shift+Enter", until="Bremshebel")
    expect(page.locator(".heading .tag")).to_have_text("accepted")
    look_up(page, "caliper")
    page.locator("[data-side=target] mark").first.dblclick()
    press(page, "Enter", until="Bremssattel")
    look_up(page, "sprocket")
    page.locator("[data-side=source] mark").first.dblclick()
    expect(page.locator("#selected")).to_contain_text("Look up")
    assert dict(Termbase(model).review().accepted) == {"brake lever": "Bremshebel", "caliper": "Bremssattel"}

    press(page, "Escape", "e", "'left behind")
    page.locator("#rows li[data-state=accepted]").first.click()
    expect(page.locator("#corrected")).to_be_empty()
    press(page, "v", "v")
    expect(page.locator("#rows li:visible")).to_have_count(2)
    expect(page.locator("#rows")).to_be_focused()
    press(page, "b", "'50")
    expect(page.locator("#bulk .primary")).to_be_enabled()
    expect(page.locator("#sure")).to_contain_text("wrong translations")
    many = int(page.inner_text("#sure b").split()[0])
    press(page, "Enter", until=f"{many} accepted")
    assert len(Termbase(model).review().accepted) == many + 2


def test_two_tabs_do_not_overwrite_each_other(tab, model):
    first, second = tab(), tab()
    press(first, "t", "'eins", "Enter", until="Saved")
    press(second, "t", "'zwei", "Enter", until="judged elsewhere")
    expect(second.locator(".choices [data-state=accepted] b")).to_have_text("eins")
    expect(second.locator("#translation")).to_have_value("zwei")
    expect(second.locator("#done")).to_contain_text("1 of")
    assert [verdict.translation for verdict in Termbase(model).verdicts()] == ["eins"]


def test_markup_stays_text_and_ctrl_c_ends_quietly(tab, server):
    page = tab()
    look_up(page, MARKUP)
    press(page, "t", f"'{MARKUP}", "Enter", until=MARKUP)
    look_up(page, "caliper")
    press(page, "m")
    expect(page.locator("#concordance")).to_contain_text("caliper <img src=x onerror=alert(1)>")
    assert column(page, 1)[-1] == column(page, 2)[-1] == MARKUP
    assert page.locator("img").count() == 0
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
