"""Prints the milliseconds that Chromium takes to load and draw a page: the median of five."""

import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "reports"))
from browser import Browser


def open_once(browser: Browser, page: str) -> float:
    start = time.monotonic()
    browser.open(page)
    browser.await_drawing()
    return 1000 * (time.monotonic() - start)


chromium = Browser()
print(statistics.median(open_once(chromium, sys.argv[1]) for _ in range(5)))
chromium.close()
