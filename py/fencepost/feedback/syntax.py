"""Explains a file that Python cannot read."""

from __future__ import annotations

import re

from ..model.observation import Outcome
from ..text import Text

_PLAIN_FORMS = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "−": "-", "×": "*"}
_IN_KOREAN = {
    r"expected ':'": "줄 끝에 콜론(`:`)이 필요합니다",
    r"expected an indented block.*": "콜론(`:`)으로 끝나는 줄 아래에는 들여 쓴 줄이 와야 합니다",
    r"expected '(.+)'": r"여기에 `\1`이(가) 필요합니다",
    r"'(.)' was never closed": r"여는 괄호 `\1`을(를) 닫지 않았습니다",
    r"unmatched '(.)'": r"닫는 괄호 `\1`에 맞는 여는 괄호가 없습니다",
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'.*": r"`\2`(으)로 연 괄호를 `\1`(으)로 닫았습니다",
    r"unterminated .*string.*": "문자열의 따옴표를 닫지 않았습니다",
    r".*Perhaps you forgot a comma.*": "쉼표(`,`)가 빠진 것 같습니다",
    r".*Maybe you meant '=='.*": "값을 비교하려면 `=` 대신 `==`를 쓰세요",
    r".*Did you mean '(.+)'\?": r"`\1`을(를) 잘못 쓴 것 같습니다",
    r"Missing parentheses in call to '(\w+)'.*": r"`\1(...)`처럼 괄호가 필요합니다",
    r"cannot assign to .*": "`=`의 왼쪽에는 변수 이름이 와야 합니다",
    r"'(\w+)' outside function": r"`\1`은(는) 함수 안에서만 쓸 수 있습니다",
    r"'(\w+)' (outside|not properly in) loop": r"`\1`은(는) 반복문 안에서만 쓸 수 있습니다",
    r"invalid decimal literal": "이름은 숫자로 시작할 수 없고, 숫자 뒤에 글자를 바로 붙일 수 없습니다",
    r"leading zeros.*": "정수 앞에는 0을 붙일 수 없습니다",
    r"unexpected indent": "들여 쓰면 안 되는 줄을 들여 썼습니다",
    r"unindent does not match.*": "들여쓰기 칸 수가 위의 어느 줄과도 맞지 않습니다",
    r"inconsistent use of tabs.*": "들여쓰기에 탭과 공백이 섞여 있습니다",
    r".*null bytes": "파일에 널 문자가 들어 있습니다",
}
_UNKNOWN = "이 줄과 바로 윗줄의 괄호, 따옴표, 콜론, 철자를 확인하세요"


def syntax_message(source: str, outcome: Outcome) -> Text:
    said = outcome.message
    if stray := re.search(r"invalid .*character.*U\+([0-9A-F]{4,5})\b", said):
        return _stray_character(stray[1])
    if "IndentationError" in outcome.raised and not re.search(r"^[ \t]+\S", source, re.MULTILINE):
        return Text(
            "The indentation is missing, as happens after copying from a web page. Indent the lines under each `def`, `for` and `if` by four spaces.",
            "들여쓰기가 없습니다. 웹 페이지에서 복사하면 흔히 이렇게 됩니다. `def`, `for`, `if` 아래의 줄을 네 칸씩 들여 쓰세요.",
        )
    matches = ((re.fullmatch(pattern, said), words) for pattern, words in _IN_KOREAN.items())
    korean = next((found.expand(words) for found, words in matches if found), _UNKNOWN)
    if "IndentationError" in outcome.raised:
        return Text(
            f"The indentation is wrong: `{said}`. Use four spaces for each level.",
            f"들여쓰기가 맞지 않습니다. {korean}. 한 단계에 공백 네 칸을 쓰세요.",
        )
    return Text(f"Python cannot read this: `{said}`.", f"문법에 맞지 않습니다. {korean}.")


def _stray_character(number: str) -> Text:
    character = chr(int(number, 16))
    name = f"`{character}` (U+{number})" if character.isprintable() else f"U+{number}"
    full_width = "\uff01" <= character <= "\uff5e"  # ASCII, from a Korean keyboard mode
    plain = chr(ord(character) - 0xFEE0) if full_width else _PLAIN_FORMS.get(character)
    fix = (
        Text(f"Type `{plain}` instead.", f"대신 이 문자를 입력하세요: `{plain}`")
        if plain
        else Text("Delete it, or type a plain space.", "지우거나 보통 공백으로 바꾸세요.")
    )
    what = Text(
        f"Python does not accept the character {name} here; it often comes with copied text.",
        f"여기에는 {name} 문자를 쓸 수 없습니다. 복사한 글에 흔히 섞여 옵니다.",
    )
    return Text.join([what, fix])
