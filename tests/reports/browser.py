"""Drives a headless Chromium through its DevTools pipe, on one local file at a time."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Chromium reads commands on descriptor 3 and answers on 4. It cannot look up any host.
COMMAND = """exec chromium --headless "$@" --disable-gpu --hide-scrollbars --no-first-run
    --disable-background-networking --disable-component-update --remote-debugging-pipe
    --host-resolver-rules="MAP * ~NOTFOUND" --user-data-dir="$0" about:blank 3<&0 4>&1 >&2"""

# Its sandbox does not start for root.
AS_ROOT = ["--no-sandbox"] if os.geteuid() == 0 else []

# The luminance of an element's text and of what is behind it, as WCAG defines that.
LUMINANCES = """element => {
    const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
        .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0);
    let behind = element;
    while (getComputedStyle(behind).backgroundColor.startsWith("rgba"))
        behind = behind.parentElement;
    return [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor].map(luminance);
}"""


class Browser:
    def __init__(self) -> None:
        self.profile = tempfile.mkdtemp()
        self.process = subprocess.Popen(
            ["timeout", "300", "sh", "-c", " ".join(COMMAND.split()), self.profile, *AS_ROOT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"HOME": self.profile},
            bufsize=0,
        )
        self.unread = b""
        self.calls = 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Network", "Runtime", "Log":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 20)
            assert more, "the browser has gone"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        assert "error" not in message, message
        return message["result"]

    def seen(self, method: str) -> list[Any]:
        """The events of one kind since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: str, width: int = 1200, dark: bool = False, scripts: bool = True) -> None:
        self.resize(width, 800)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.navigate("Page.navigate", url=Path(page).resolve().as_uri())

    def back(self) -> None:
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.navigate("Page.navigateToHistoryEntry", entryId=entry["id"])
        # Timers run in order, so this one ends after any that the page set as it was shown.
        self.evaluate("new Promise(done => setTimeout(done))")

    def navigate(self, method: str, **parameters: Any) -> None:
        """Returns only when the new page has loaded: a call made before that can be refused."""
        self.events.clear()
        self.call(method, **parameters)
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def evaluate(self, code: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector: str, function: str) -> list[Any]:
        """What a JavaScript FUNCTION gives for each element that matches and is not hidden."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{found}.filter(e => e.checkVisibility()).map({function})"))

    def texts(self, selector: str) -> list[str]:
        return self.each(selector, "element => element.textContent")

    def luminances(self, selector: str) -> list[list[float]]:
        return self.each(selector, LUMINANCES)

    def least_contrast(self) -> float:
        # The number of a bar stands above it, though it is its child.
        pairs = self.luminances("body :not(:empty, #spread dd, #spread dd *)")
        return min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs)

    def focus(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def press(self, key: str) -> None:
        code = {"Tab": 9, "Enter": 13, "ArrowRight": 39, "ArrowDown": 40}[key]
        text = "\r" if key == "Enter" else ""
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text)

    def await_drawing(self) -> None:
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self, path: str, width: int, height: int) -> None:
        self.resize(width, height)
        self.await_drawing()
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def print_to_pdf(self, path: str, inches: tuple[float, float]) -> None:
        answer = self.call("Page.printToPDF", paperWidth=inches[0], paperHeight=inches[1])
        Path(path).write_bytes(base64.b64decode(answer["data"]))
