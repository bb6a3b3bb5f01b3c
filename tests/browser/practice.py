"""The page, as a learner uses it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect
from support import SAMPLES

expect.set_options(timeout=60_000)

CORRECT = SAMPLES / "submissions/consume/correct/s020.py"
ENDLESS = SAMPLES / "trouble/endless-loop.py"
LIMITS = {"limits.calls": "9", "limits.tokens": "5000", "limits.seconds": "60"}
EVENTS_HEADER = "calls,tokens,seconds,failure\n"
LOG_HEADER = "task_id,attempt_no,verdict,evidence_ref\n"
OFF_BY_ONE = """\
def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted, streak, last = 0, 0, ""
    for event in events:
        for name in used:
            if used[name] + event[name] >= limits[name]:
                return name, accepted, used
        for name in used:
            used[name] += event[name]
        accepted += 1
        streak = streak + 1 if event["failure"] == last else 1
        last = event["failure"]
        if last and streak == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, n = 0; size >= 1; )
        try { localStorage.setItem(n++, "x".repeat(size)); } catch { size /= 2; }
}"""
RECORD_OPS = """
window.ops = [];
let host;
Object.defineProperty(window, "fencepostHost", {
    get: () => host,
    set(value) {
        const call = value.call.bind(value);
        host = Object.assign(value, {call: (...all) => (ops.push(all[0].op), call(...all))});
    },
});
"""


def source_of(path):
    return path.read_text(encoding="utf-8")


class Practice:
    def __init__(self, page, site_url, exercise="consume", lang="en"):
        self.page = page
        self.errors = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(f"{site_url}?exercise={exercise}" + (f"&lang={lang}" if lang else ""))
        self.editor = page.get_by_test_id("editor").get_by_role("textbox")
        self.editor.wait_for()  # the exercise may arrive after the load event
        self.verdict = page.get_by_test_id("verdict")
        self.data = page.get_by_test_id("data-input")
        self.result = page.get_by_test_id("data-result")
        self.code_pane = page.locator("#code")
        self.data_pane = page.locator("#data")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press_at_once(self, *buttons):
        """Each (pane, name) in one turn of the page, so that nothing can finish in between."""
        self.page.evaluate(
            """(buttons) => {
              for (const [pane, name] of buttons)
                [...document.querySelectorAll(`${pane} button`)]
                  .find((button) => button.textContent === name).click();
            }""",
            buttons,
        )

    def write(self, source):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def append(self, text):
        self.editor.press("ControlOrMeta+End")
        self.page.keyboard.insert_text(text)

    def wait_until_kept(self):
        """For offline use. The service worker is then active."""
        expect(self.page.locator(".top > .offline")).to_have_attribute("data-offline", "ready")

    def open_contents(self):
        self.page.locator(".exercises .current").click()
        return self.page.get_by_role("dialog")

    def submit(self, source=None):
        if source is not None:
            self.write(source)
        self.page.get_by_test_id("submit").click()

    def status(self):
        expect(self.verdict).to_have_attribute("data-status", re.compile("^(?!running)."))
        return self.verdict.get_attribute("data-status")

    def grade(self, source=None):
        self.submit(source)
        return self.status()

    def wait_for_line_search(self):
        """After a failing verdict. What the search finds moves the rest of the verdict down."""
        hints = self.page.get_by_test_id("line-hints")
        expect(hints).to_have_attribute("data-state", re.compile("found|none"))

    def fill_fields(self, options):
        for name, value in options.items():
            self.data_pane.locator(f'[name="{name}"]').fill(value)

    def enter(self, text, options=None):
        self.fill_fields(options or {})
        self.data.fill(text)
        self.settle()

    def settle(self):
        expect(self.result).to_have_attribute("aria-busy", "false")

    def choose_file(self, pane, file):
        with self.page.expect_file_chooser() as chooser:
            pane.get_by_role("button", name="Open", exact=True).click()
        chooser.value.set_files(file)

    def drop(self, target, name, content):
        transfer = self.page.evaluate_handle(
            """([name, bytes]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            }""",
            [name, list(content)],
        )
        target.dispatch_event("drop", {"dataTransfer": transfer})


@contextmanager
def practising(browser, site_url, exercise="consume", lang="en", script="", **options):
    """A first visit in a browser profile of its own. An uncaught error in the page fails it."""
    with browser.new_context(**options) as context:
        context.add_init_script(script)
        practice = Practice(context.new_page(), site_url, exercise, lang)
        yield practice
        assert not practice.errors
