"""The web page in Chromium, beside a bare start of stock Pyodide. It needs what .ci/run gets."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles
from threading import Thread

from measure import TUTOR, ms, run

from tutor.web.runtime import RUNTIME_ADDRESS

RUNTIME = Path(__file__).resolve().parents[1] / "node_modules" / "pyodide"
ROUNDS = 3
BARE = """<script type="module">
import { loadPyodide } from "./runtime/pyodide.mjs";
(await loadPyodide()).runPython("1");
window.started = performance.now();
</script>"""
# From now until the reply is in the page, and since the page began to load.
SAY = """line => new Promise(resolve => {
  const [log, sent] = [document.getElementById("log"), performance.now()];
  document.getElementById("line").value = line;
  document.getElementById("say").requestSubmit();
  const watcher = new MutationObserver(() => {
    if (log.hasAttribute("data-busy")) return;
    watcher.disconnect();
    resolve([(performance.now() - sent) / 1000, performance.now() / 1000]);
  });
  watcher.observe(log, {attributes: true});
})"""
PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
LINES = ["hint", "0.31", "what is a prior", "why", "picture", "b", "solution", "next"] * 40


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def bare_start(browser, site):
    with browser.new_context() as context:
        (tab := context.new_page()).goto(f"{site}bare.html")
        return tab.wait_for_function("window.started", timeout=0).json_value() / 1000


def visits(browser, address):
    """Seconds until it can be read, until a first reply, the same on return, and later replies."""
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        (tab := context.new_page()).goto(address)
        first, readable = tab.evaluate(SAY, "hint")[1], tab.evaluate(PAINTED)
        tab.wait_for_timeout(3000 * first)  # as a student reads
        later = [tab.evaluate(SAY, line)[0] for line in LINES]
        tab.close()
        (tab := context.new_page()).goto(address)
        return readable, first, tab.evaluate(SAY, "hint")[1], quantiles(later, n=100)[-1]


def page(folder):
    from playwright.sync_api import sync_playwright

    shutil.copytree(RUNTIME, folder / "runtime")
    (folder / "bare.html").write_text(BARE, encoding="utf-8")
    run(TUTOR, "export", "web", "--out", linked := folder / "linked.html")
    run(TUTOR, "export", "web", "--out", whole := folder / "whole.html", "--runtime", RUNTIME)
    yield ", ".join(f"{file.stem}: {file.stat().st_size / 1e6:.2f} MB" for file in (linked, whole))
    options = {"executable_path": shutil.which("chromium"), "args": ["--no-sandbox"]}
    with serving(folder) as site, sync_playwright() as driver:
        text = linked.read_text(encoding="utf-8").replace(RUNTIME_ADDRESS, f"{site}runtime/")
        linked.write_text(text, encoding="utf-8")
        browser = driver.chromium.launch(**options)
        for name, address in (("linked", site + linked.name), ("whole, on disk", whole.as_uri())):
            rounds = [(bare_start(browser, site), *visits(browser, address)) for _ in range(ROUNDS)]
            bare, *starts, later = map(median, zip(*rounds, strict=True))
            readable, first, again = (f"{ms(time)} ({time / bare:.2f})" for time in starts)
            yield (
                f"{name}: bare start {ms(bare)}; readable {readable}; first reply {first}; "
                f"on return {again}; later replies, p99 {ms(later)}"
            )
