"""Explains a call that failed in a puzzling way. A plainly wrong value needs no explanation."""

from __future__ import annotations

import re
from difflib import get_close_matches

from ...judge.display import cut
from ...judge.session import Session
from ...judge.trial import Trial
from ...model.report import Finding
from ...model.values import Output, parts
from ...text import Text
from ..kept import test_failure
from .error import explain_error, finding_at, source_line
from .loading import missing_name, needed_line, signature_of
from .output import printed_not_written
from .value import explain_value


def explain(session: Session, trial: Trial) -> Finding | None:
    if trial.difference is None:
        return None
    if trial.file:
        return printed_not_written(trial)
    if trial.probe.snippet.test:
        return _explain_test(session, trial)
    outcome = trial.outcome
    if names := session.missing & trial.probe.snippet.needs:
        return missing_name(session, min(names))
    if swapped := _swapped_parameters(session, trial):
        return swapped
    if outcome.failed_check:
        return None
    if not (outcome.raised or outcome.runaway):
        uncalled = _never_called(session, trial)
        if uncalled or session.as_program:
            return uncalled
        return explain_value(session.oracle.exercise, session.solution, trial)
    unset = re.match(r"name '(\w+)' is not defined", outcome.message)
    if unset and not session.as_program and (finding := needed_line(session, unset[1])):
        return finding
    if known := _explain_exception(session, trial):
        return finding_at(session.solution, outcome, *known)
    return explain_error(session.solution, outcome)


def _explain_test(session: Session, trial: Trial) -> Finding | None:
    outcome = trial.outcome
    if not outcome.failed_test:
        return explain_error(session.solution, outcome)
    if not outcome.frames:  # it has some where the test caught an exception of the learner's
        return None
    path = session.solution.name_of(outcome.file)
    return Finding("test", test_failure(trial), outcome.line, file=path)


def _swapped_parameters(session: Session, trial: Trial) -> Finding | None:
    name = trial.probe.snippet.lines[trial.at].subject
    own, right = session.loaded.found.get(name, ()), session.oracle.parameters_of(name)
    if own == right or sorted(own) != sorted(right):
        return None
    signature = signature_of(session, name)
    message = Text(
        f"The parameters of `{name}` are swapped. The arguments come in this order: `{signature}`",
        f"`{name}` 함수의 매개변수 순서가 바뀌었습니다. 인자는 이 순서로 들어옵니다: `{signature}`",
    )
    return Finding("swapped", message)


def _never_called(session: Session, trial: Trial) -> Finding | None:
    """For a program that printed nothing, since all its work is in a function."""
    result = trial.outcome.result
    if type(result) is not Output or result.text:
        return None
    defined = re.findall(r"^def +(\w+)", session.source, re.M)
    words = re.findall(r"\w+", session.source)
    unused = [name for name in defined if words.count(name) == 1]
    if len(unused) != 1 or unused[0] in session.oracle.exercise.subjects:
        return None
    message = Text(
        f"Your program printed nothing. It defines `{unused[0]}`, but never calls it.",
        f"프로그램이 아무것도 출력하지 않았습니다. `{unused[0]}` 함수를 정의만 하고 호출하지 않았습니다.",
    )
    return Finding("never-called", message)


def _explain_exception(session: Session, trial: Trial) -> tuple[str, Text] | None:
    """Those that only make sense beside the contract."""
    outcome, name = trial.outcome, trial.probe.snippet.lines[trial.at].subject
    if trial.refused_in_another_way:
        return _wrong_refusal(session, trial)
    if "KeyError" in outcome.raised and (
        text := _misspelt_key(trial, session.solution.text_of(outcome.file))
    ):
        return "misspelt-key", text
    miscalled = "TypeError" in outcome.raised and not outcome.frames
    called = re.match(r"([\w.]+)\(\) .*argument", outcome.message) if miscalled else None
    if called and (signature := signature_of(session, called[1]) or signature_of(session, name)):
        return "signature", Text(
            f"Your function could not be called with these arguments. Start it with `{signature}`",
            f"이 인자로는 함수를 호출할 수 없습니다. 첫 줄을 이렇게 쓰세요: `{signature}`",
        )
    is_program = session.as_program or session.oracle.exercise.is_program
    if "EOFError" in outcome.raised and not is_program:
        return "input", Text(
            "Your code asked for input that nobody will type. Use the function's arguments.",
            "코드가 입력을 기다리지만 입력할 사람이 없습니다. 함수의 인자를 쓰세요.",
        )
    if "SystemExit" in outcome.raised:
        return "exit", Text(
            "Your code called `exit`, which ends the whole program. Use `return` to hand back the result.",
            "`exit`는 프로그램 전체를 끝냅니다. 결과는 `return`으로 돌려주세요.",
        )
    if _raised_on_purpose(session, trial):
        return "refused", Text(
            f"Your code raised `{outcome.raised[0]}` on an input that is valid.",
            f"올바른 입력인데 `{outcome.raised[0]}` 예외를 냈습니다.",
        )
    return None


def _raised_on_purpose(session: Session, trial: Trial) -> bool:
    line = source_line(session.solution.text_of(trial.outcome.file), trial.outcome.line)
    return bool(re.search(r"(^|:)\s*(raise|assert)\b", line))


def _wrong_refusal(session: Session, trial: Trial) -> tuple[str, Text]:
    wanted, got = trial.expected.types[0], trial.outcome.raised[0]
    is_exact = session.oracle.exercise.exact_exceptions
    if wanted == got or (wanted in trial.outcome.raised and not is_exact):
        right, yours = cut(trial.expected.argument, 200), cut(trial.outcome.result.argument, 200)
        if is_exact and trial.outcome.result.first_argument != trial.outcome.result.message:
            return "exception-message", Text(
                f"`{wanted}` is the right exception, but its first argument must be the text `{right}`.",
                f"`{wanted}` 예외는 맞지만 첫 번째 인자가 문자열 `{right}`이어야 합니다.",
            )
        return "exception-message", Text(
            f"`{wanted}` is the right exception, but its message is `{yours}`. It should be `{right}`.",
            f"`{wanted}` 예외는 맞지만 메시지가 `{yours}`입니다. 올바른 메시지는 `{right}`입니다.",
        )
    if _raised_on_purpose(session, trial):
        return "exception-type", Text(
            f"This input must be refused with `{wanted}`, but your code raises `{got}`. Raise `{wanted}` here.",
            f"이 입력은 `{wanted}` 예외로 거부해야 하는데 `{got}` 예외를 냈습니다. 여기서 `{wanted}` 예외를 내세요.",
        )
    return "exception-type", Text(
        f"This input must be refused with `{wanted}`, but your code ran into `{got}` first. Check the value before you use it.",
        f"이 입력은 `{wanted}` 예외로 거부해야 하는데 그 전에 `{got}` 예외가 났습니다. 값을 쓰기 전에 먼저 검사하세요.",
    )


def _misspelt_key(trial: Trial, source: str) -> Text | None:
    """For JSON records, whose keys are the exercise's own words."""
    key = trial.outcome.message.strip("'\"")
    values = parts([trial.probe.args and list(trial.probe.args.values()), trial.expected])
    known = sorted({k for v in values if isinstance(v, dict) for k in v if type(k) is str})
    if trial.probe.args is None or not re.search(rf"[\"']{re.escape(key)}[\"']", source):
        return None  # a value from the input, so not a spelling
    if key in known:
        return Text(
            f"The key `{key}` is spelt right here, but the dictionary does not have it. Check its spelling where you made the dictionary, and that you look in the right one.",
            f"여기 쓴 키 `{key}`의 철자는 맞지만 딕셔너리에 그 키가 없습니다. 딕셔너리를 만든 곳의 철자와, 맞는 딕셔너리에서 찾고 있는지 확인하세요.",
        )
    if close := get_close_matches(key.lower(), known, n=1, cutoff=0.5):
        return Text(
            f"There is no key `{key}`. Did you mean `{close[0]}`?",
            f"`{key}` 키는 없습니다. `{close[0]}` 키를 잘못 쓴 것은 아닌가요?",
        )
    if known and key.isidentifier():
        return Text(
            f"There is no key `{key}`. The keys of this exercise are: {', '.join(known)}.",
            f"`{key}` 키는 없습니다. 이 문제에 나오는 키: {', '.join(known)}.",
        )
    return None
