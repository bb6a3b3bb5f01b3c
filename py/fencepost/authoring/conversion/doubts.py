"""What a teacher should hear about their tests."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from ...problems import Problem
from ...text import Text
from .given import NO_PACKAGES
from .placing import NOT_AVAILABLE
from .scripts import has_check
from .survey import Observed
from .syntax import dotted, mentioned

_CANNOT_FAIL = Text(
    "These tests cannot fail on a wrong result: this `except` catches the failed check and goes on. Remove it, and run `new` again.",
    "이 테스트는 결과가 틀려도 실패하지 않습니다. 이 `except`가 검사의 실패를 잡고 그냥 넘어가기 때문입니다. 지운 뒤 `new`를 다시 실행하세요.",
)


def swallowed_checks(path: str, tree: ast.Module) -> Iterator[Problem]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and has_check(*node.body):
            handler = next(filter(_catches_failures, node.handlers), None)
            if handler and all(map(_only_talks, handler.body)):
                yield Problem(Text.same(f"{path}:{handler.lineno}"), _CANNOT_FAIL)


def _catches_failures(handler: ast.ExceptHandler) -> bool:
    broad = {"AssertionError", "Exception", "BaseException"}
    return handler.type is None or bool(mentioned(handler.type) & broad)


def _only_talks(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Pass) or dotted(getattr(statement, "value", None)) == "print"


def in_the_site(paths: Iterable[str]) -> Problem:
    names = ", ".join(paths)
    return Problem(
        None,
        Text(
            f"The visible tests need these files, so they go into the site, less the private tests: {names}",
            f"공개 테스트에 필요한 다음 파일은 비공개 테스트를 뺀 채로 사이트에 들어갑니다: {names}",
        ),
    )


def cannot_run(test: Observed) -> Problem:
    return Problem(Text.same(test.name), _reason(test))


def _reason(test: Observed) -> Text:
    why = " ".join(test.why.split())
    missing = re.search(r"No module named '(\w+)", why)
    if missing and missing[1] in NOT_AVAILABLE:
        return NO_PACKAGES
    if test.state == "skipped" or why.startswith("Skipped"):
        return Text(
            "It is skipped, or is expected to fail.", "건너뛰거나 실패하도록 표시된 테스트입니다."
        )
    if test.state == "passed":
        return Text(
            "It needs a test that is private or cannot run.",
            "비공개이거나 실행할 수 없는 다른 테스트에 의존합니다.",
        )
    if test.state not in ("failed", "calls"):
        return Text(
            "With the reference, it does not finish within the limits.",
            "기준 풀이로 실행하면 제한 안에 끝나지 않습니다.",
        )
    return Text(f"The reference fails it: {why}", f"기준 풀이가 통과하지 못합니다: {why}")
