#!/usr/bin/env python3
"""Time the page on the 40-page act: opening it, a correction, and scrolling. It needs Chromium on PATH.

The times are CPU seconds of the browser's main thread and of the server, less its workers that read files.
"""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

ACT = Path(__file__).with_name("acts") / "act-cells.pdf"
READY = "() => !document.querySelector('#copy').disabled && !document.querySelector('.waiting')"
SCROLL = """async () => {
    for (let frame = 0; frame < 100; frame += 1) {
        document.querySelector("#text").scrollTop += 100;
        await new Promise(requestAnimationFrame);
    }
}"""


def measure(page, server):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return metrics["TaskDuration"], sum(server.cpu_times()[:2])

    @contextmanager
    def timed(name):
        before = spent()
        yield
        page.wait_for_function(READY, polling=200, timeout=0)
        browser, served = (after - earlier for after, earlier in zip(spent(), before, strict=True))
        print(f"{name:28} browser {browser:.2f}  server {served:.2f}")

    with timed("open"):
        page.set_input_files("#files", ACT)
    page.fill("#search", "Предписание")
    page.click("#search-choose")
    with timed("hide a word everywhere"):
        page.dispatch_event("#popup .primary", "click")
    page.fill("#search", "")
    page.click("#text mark[data-type=PERSON]")
    with timed("show a person everywhere"):
        page.dispatch_event("#popup button >> nth=1", "click")
    with timed("scroll for 100 frames"):
        page.evaluate(SCROLL)


def main():
    command = [sys.executable, "-P", "-m", "pii_ingest", "serve", "--port", "0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.stderr.readline().split()[-1])
            page.wait_for_selector("#welcome")
            measure(page, server)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
