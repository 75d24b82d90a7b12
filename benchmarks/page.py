"""How quickly the review page answers, in Chromium.

    python benchmarks/page.py MODEL [--rows 5000] [--terms 50]

It serves a copy of the model, so no verdict reaches the model itself. The browser's clock runs from the key
press until the frame that shows the next term. The server's CPU time is given too, as it depends less on
what else the machine is doing. The last line is measured while the model learns in the background.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

_WATCH = """
const painted = (then) => requestAnimationFrame(() => setTimeout(then));
window.nextTerm = () => new Promise((resolve) => {
  const before = document.querySelector("#term")?.dataset.term;
  const observer = new MutationObserver(() => {
    if (document.querySelector("#term")?.dataset.term === before) return;
    observer.disconnect();
    painted(() => resolve(performance.now()));
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-term"] });
});
window.ready = nextTerm();
"""
_PRESS = """async (key) => {
  const [start, shown] = [performance.now(), nextTerm()];
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return (await shown) - start;
}"""
_READING = 300  # Milliseconds between keys: quicker than anyone judges a term.


def report(label: str, page: Page, server: psutil.Process, key: str, times: int) -> None:
    cpu, waits = sum(server.cpu_times()[:2]), []
    for _ in range(times):
        page.wait_for_timeout(_READING)
        waits.append(page.evaluate(_PRESS, key))
    cpu = 1000 * (sum(server.cpu_times()[:2]) - cpu) / times
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20, method="inclusive")[-1]
    print(f"{label}: median {median:.0f} ms, 95% within {slow:.0f} ms; server CPU {cpu:.0f} ms a term")


def measure(page: Page, server: psutil.Process, address: str, terms: int) -> None:
    page.add_init_script(_WATCH)
    page.goto(address)
    print(f"Ready with {page.locator('#rows li').count():,} rows in {page.evaluate('ready'):.0f} ms")
    report("Next term", page, server, "ArrowDown", terms)
    report("Verdict and next term", page, server, "Enter", 8)
    half = "[...document.querySelectorAll('#rows li')].slice(-n).map((row) => row.dataset.term)"
    rows = page.evaluate(f"(n) => {half}", page.locator("#rows li").count() // 2)
    form = "new URLSearchParams(rows.flatMap((term) => [['term', term], ['translation', term]]))"
    page.evaluate(f"(rows) => fetch('/sure', {{ method: 'POST', body: {form} }}).then(() => 0)", rows)
    page.wait_for_timeout(3000)
    report(f"The same after {len(rows):,} verdicts", page, server, "Enter", terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("--rows", default="5000")
    parser.add_argument("--terms", type=int, default=50)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        model = shutil.copytree(arguments.model, Path(scratch, "model"))
        command = ["-m", "rarelex", "serve", model, "--no-browser", "--port", "0", "--top", arguments.rows]
        with psutil.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                print(f"Started and mined in {sum(server.cpu_times()[:2]):.0f} s of CPU")
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                measure(page, server, address, arguments.terms)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
