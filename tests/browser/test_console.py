import re

import pytest
from browser.practice import practising
from kinds import COURSE, RIGHT
from long_course import publish
from playwright.sync_api import expect
from static_host import StaticHost

GAME = """\
import random, sys
secret = random.randrange(10**9)
name = input(f"{sys.argv[1:]} 이름? ")
while input(f"{name} {secret}: ") != str(secret):
    print("No")
print("Yes")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with StaticHost(publish(COURSE, tmp_path_factory.mktemp("console") / "site")) as host:
        yield host.url


@pytest.fixture(scope="module")
def program(browser, site):
    with practising(browser, site, "fare") as practice:
        yield Console(practice)


@pytest.fixture(scope="module")
def function(browser, site):
    with practising(browser, site, "account") as practice:
        yield Console(practice)


class Console:
    def __init__(self, practice):
        self.practice, self.page = practice, practice.page
        self.screen = self.page.get_by_test_id("console")
        self.box = self.page.get_by_test_id("console-input")
        self.pane = self.page.locator(".console")

    def run(self, source):
        self.practice.write(source)
        self.page.get_by_test_id("run").click()

    def type(self, *lines):
        for line in lines:
            self.box.fill(line)
            self.box.press("Enter")

    def until(self, state):
        expect(self.pane).to_have_attribute("data-state", state)
        return self.screen.inner_text()


def test_a_guessing_game_keeps_its_secret_for_one_run_and_changes_no_score(program):
    secrets = []
    for _ in range(2):
        program.run(GAME)
        expect(program.box).to_be_focused()
        program.type("<b>", "1")
        expect(program.screen).to_contain_text("No")
        (secret,) = set(re.findall(r"<b> (\d+):", program.until("line")))
        program.type(secret)
        assert "Yes" in program.until("ended")
        expect(program.screen.locator(".typed")).to_have_text(["<b>", "1", secret])
        secrets.append(secret)
    assert secrets[0] != secrets[1]
    expect(program.page.get_by_test_id("run")).to_be_focused()
    assert program.practice.verdict.get_attribute("data-status") is None


def test_the_enter_that_ends_a_hangul_syllable_sends_nothing(program):
    program.run(GAME)
    expect(program.box).to_be_focused()
    keyboard = program.page.context.new_cdp_session(program.page)
    keyboard.send("Input.insertText", {"text": "한"})
    keyboard.send("Input.imeSetComposition", {"text": "글", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    keyboard.send("Input.dispatchKeyEvent", enter)
    keyboard.send("Input.insertText", {"text": "글"})
    expect(program.box).to_have_value("한글")
    program.page.keyboard.press("Enter")
    expect(program.screen.locator(".typed")).to_have_text(["한글"])
    expect(program.box).to_have_value("")


@pytest.mark.parametrize("loop", ["while True: pass", "while True: print(1)", "sum(range(10**12))"])
def test_output_appears_before_an_endless_loop_and_stays_after_stop(program, loop):
    program.run(f"print('before', end='')\n{loop}")
    expect(program.screen).to_contain_text("before")
    program.practice.button("Stop").click()
    assert re.match(r"before.*Stopped", program.until("ended"), re.DOTALL)


def test_a_submission_does_not_wait_for_a_run(program):
    program.run("while True: pass")
    assert program.practice.grade(RIGHT["fare"]) == "passed"
    assert "Stopped" in program.until("ended")


def test_pasted_lines_are_read_until_the_input_is_ended(program):
    program.run("import sys\nprint(sum(map(int, sys.stdin)))")
    program.type("1\n20\n300")
    program.practice.button("End the input").click()
    assert "321" in program.until("ended")


def test_the_date_is_the_learners_and_time_passes_between_lines(program):
    program.run(
        "from datetime import datetime\nstart = datetime.now()\ninput()\n"
        "print(start.date(), (datetime.now() - start).total_seconds() > 0.5)"
    )
    program.until("line")
    program.page.wait_for_timeout(500)
    program.type("")
    today = program.page.evaluate("new Date().toLocaleDateString('sv')")
    assert f"{today} True" in program.until("ended")


def test_an_error_is_explained_and_the_run_can_be_stepped_through(program):
    program.run("age = input('Age? ')\nprint(age + 1)")
    program.type("7")
    expect(program.screen.locator(".notice > div > p")).to_contain_text("int(")
    program.page.get_by_test_id("step-run").click()
    stepper = program.page.get_by_test_id("stepper")
    stepper.get_by_role("slider").press("End")
    expect(stepper).to_have_attribute("data-line", "2")
    expect(stepper.locator(".typed")).to_have_text("7")


def test_arguments_reach_the_program_and_survive_a_reload(program):
    program.run(GAME)
    arguments = program.page.get_by_label("Arguments", exact=True)
    arguments.fill('-v "a b"')
    arguments.press("Enter")
    expect(program.screen).to_contain_text("['-v', 'a b']")
    program.page.reload()
    expect(arguments).to_have_value('-v "a b"')
    expect(arguments).to_be_visible()


def test_stop_at_the_prompt_ends_one_call_and_keeps_the_rest(function):
    function.run(RIGHT["account"])
    function.type("a = Account(5)", "a.withdraw(2)")
    expect(function.screen.locator(".typed")).to_have_count(2)
    function.until("statement")
    function.type("while True: pass", "")
    expect(function.screen.locator(".typed")).to_have_count(4)
    function.practice.button("Stop").click()
    function.type("a.balance * 111")
    expect(function.screen).to_contain_text("333")
    function.box.press("ArrowUp")
    expect(function.box).to_have_value("a.balance * 111")
    function.practice.append("#")
    expect(function.pane.get_by_text("the code as it was")).to_be_visible()


def test_a_run_needs_no_network(function):
    function.practice.wait_until_kept()
    function.page.context.set_offline(True)
    function.page.reload()
    function.run(RIGHT["account"])
    function.type("Account(6 * 7).balance")
    expect(function.screen).to_contain_text("42")
