"""Code that Python cannot read."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping
from difflib import get_close_matches

from ...text import Text
from .failure import Failure
from .rule import ErrorRule, Facts

_STATEMENTS = "if elif else for while def class return import from try except finally with break continue pass raise global del assert"  # fmt: skip
_KEYWORD = rf"(?:{'|'.join(keyword.kwlist)})\b"
_WORD = rf"\b(?!{_KEYWORD})[^\W\d]\w*\b"
_BARE_WORDS = rf"(?:{_WORD} +{_WORD}|{_WORD} *(?:[!?:]|\. *(?=\))))"
_PLAIN_FORMS = {
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("–—−", "-"),
    "×": "*",
    "÷": "/",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "²": "**2",
}
_FOREIGN_OPERATORS = {
    "=>": ">=",
    "=<": "<=",
    "=!": "!=",
    "<>": "!=",
    "===": "==",
    "!==": "!=",
    "=/=": "!=",
    "&&": "and",
    "||": "or",
    "> =": ">=",
    "< =": "<=",
    "= =": "==",
    "! =": "!=",
    "+ =": "+=",
    "AND": "and",
    "OR": "or",
    "NOT": "not",
    "mod": "%",
    "is not in": "not in",
    "is in": "in",
}
_FOREIGN_STATEMENTS = {
    **dict.fromkeys(["elseif", "elsif"], "elif"),
    **dict.fromkeys(["function", "func", "fun", "define", "void"], "def"),
    "foreach": "for",
    "catch": "except",
    "throw": "raise",
    "switch": "match",
    "do": "while",
}


def _plain_character(_: Failure, caught: Mapping[str, str]) -> Facts | None:
    character = chr(int(caught["code"], 16))
    full_width = "\uff01" <= character <= "\uff5e"  # ASCII, from a Korean keyboard mode
    plain = chr(ord(character) - 0xFEE0) if full_width else _PLAIN_FORMS.get(character)
    return {"plain": plain} if plain else None


def _nothing_indented(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    blocks = sum(line.text.endswith(":") for line in failure.lines)
    return {} if blocks > 1 and not any(line.indent for line in failure.lines) else None


def _python_operator(_: Failure, caught: Mapping[str, str]) -> Facts:
    return {"right": _FOREIGN_OPERATORS[caught["wrong"]]}


def _meant_keyword(_: Failure, caught: Mapping[str, str]) -> Facts | None:
    word = caught["word"].lower()
    cutoff = 1 if caught["bracket"] else 0.65  # `f(x):` is no misspelt `if`
    close = get_close_matches(word, [*_STATEMENTS.split(), "print"], n=1, cutoff=cutoff)
    right = _FOREIGN_STATEMENTS.get(word) or next(iter(close), None)
    return {"right": right} if right and right != caught["word"] else None


def _without(bracketed: str, text: str) -> str:
    """With a name in place of each such part, the innermost first."""
    while (shorter := re.sub(bracketed, "x", text)) != text:
        text = shorter
    return text


def _open_at_colon(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    return {} if failure.line.text.count("(") > failure.line.text.count(")") else None


def _lone_equals(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    """An `=` before the colon, and not that of a keyword argument."""
    text = _without(rf"{_WORD} *\([^()]*\)|\[[^][]*\]", failure.line.text)
    condition = re.split(rf":|{_WORD} *\(|\blambda\b", text)[0]
    return {} if re.search(r"[\w\"')] *=(?!=)", condition) else None


def _no_colon(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    """On a line that is otherwise finished. A colon within brackets does not count."""
    outside = _without(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}", failure.line.text)
    return None if re.search(r"[:(\[{]|([-+*/%<>=,\\]|\band|\bor)$", outside) else {}


def _without_its_if(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    line = failure.line
    before = next((each for each in failure.above(line) if each.indent <= line.indent), None)
    openers = "if|elif" if caught["word"] == "elif" else "if|elif|for|while|except"
    if before is None or before.indent < line.indent:
        why = Text(
            "Give it the same indentation as its `if`.",
            "짝이 되는 `if`와 들여쓰기를 똑같이 맞추세요.",
        )
    elif re.match(rf"({openers})\b", before.text):
        return None
    elif re.match(r"else\b", before.text):
        why = Text(
            f"The `else` on line {before.number} has ended that `if`: an `else` comes once, and last.",
            f"{before.number}번째 줄의 `else`에서 `if`가 이미 끝났습니다. `else`는 맨 끝에 한 번만 옵니다.",
        )
    else:
        why = Text(
            f"At its indentation, it follows line {before.number}. Line it up with its `if`, and indent every line between the two.",
            f"같은 들여쓰기에서 바로 앞에 오는 것은 {before.number}번째 줄입니다. 짝이 되는 `if`와 들여쓰기를 맞추고, 둘 사이의 줄은 모두 더 들여 쓰세요.",
        )
    return {"why": why}


RULES = (
    # Characters and quotes
    ErrorRule(r"invalid character '(?P<character>.)' \(U\+(?P<code>\w+)",
        "Python does not accept the character `$character` (U+$code) here; it often comes with copied text. Type `$plain` instead.",
        "여기에는 `$character`(U+$code) 문자를 쓸 수 없습니다. 복사한 글에 흔히 섞여 옵니다. 대신 이렇게 입력하세요: `$plain`",
        look=_plain_character),
    ErrorRule(r"invalid character '(?P<character>.)'",
        "Python does not accept the character `$character` outside quotes. Put it in quotes, or delete it.",
        "`$character` 문자는 따옴표 밖에 쓸 수 없습니다. 따옴표 안에 넣거나 지우세요."),
    ErrorRule(r"invalid non-printable character (?P<code>U\+\w+)",
        "This line holds an invisible character, $code; it often comes with copied text. Type the line again.",
        "이 줄에 보이지 않는 문자($code)가 있습니다. 복사한 글에 흔히 섞여 옵니다. 줄을 직접 다시 입력하세요."),
    ErrorRule(r".*null bytes",
        "The file holds a null character. Save it as plain text in UTF-8.",
        "파일에 널 문자가 들어 있습니다. UTF-8 일반 텍스트로 저장하세요."),
    ErrorRule(r"unterminated triple",
        "Text that starts here with three quotes never ends. Three quotes are missing, after it or before this line.",
        "따옴표 세 개로 시작한 문자열이 끝나지 않았습니다. 이 뒤나 앞쪽에 따옴표 세 개가 빠졌습니다."),
    ErrorRule(r"unterminated",
        "A quote on this line is not closed. End the text with the quote that starts it. If the text holds an apostrophe, put it in double quotes.",
        "이 줄의 따옴표가 닫히지 않았습니다. 시작할 때와 같은 따옴표로 닫으세요. 글 안에 작은따옴표가 있다면 전체를 큰따옴표로 감싸세요."),
    ErrorRule(r".*part of the string\?",
        "Something stands between two pieces of text with nothing to join them. If it is a value, put a comma or `+` on both sides. If the quotes belong to the text, use the other kind of quote round it all.",
        "두 문자열 사이에 낀 부분이 이어져 있지 않습니다. 값이라면 양쪽에 쉼표나 `+`를 넣으세요. 따옴표까지 글의 일부라면 전체를 다른 종류의 따옴표로 감싸세요."),
    ErrorRule(r"\(unicode error\) 'unicodeescape'",
        "In text, a backslash starts a special code such as `\\n`, and one here is not valid. For a backslash itself write `\\\\`, or use `/` in a path.",
        "문자열 안의 역슬래시는 `\\n` 같은 특수 문자를 시작하는데, 여기에는 올바르지 않은 것이 있습니다. 역슬래시 자체는 `\\\\`로 쓰고, 경로에는 `/`를 쓰세요."),
    ErrorRule(r"unexpected character after line continuation",
        "Outside quotes, a backslash can only end a line. To divide, write `/`. A line break, `\\n`, belongs inside quotes.",
        "따옴표 밖의 역슬래시는 줄 끝에만 올 수 있습니다. 나눗셈은 `/`로 쓰고, 줄 바꿈 `\\n`은 따옴표 안에 넣으세요."),
    ErrorRule(r"f-string",
        "Python cannot read the braces of this f-string. Each `{` needs a value and then a `}`, as in `f\"{name}\"`.",
        "f-문자열의 중괄호 부분을 읽을 수 없습니다. `f\"{name}\"`처럼 `{` 뒤에는 값과 `}`가 와야 합니다."),

    # Indentation
    ErrorRule(r"expected an indented block",
        "The indentation is missing, as happens after copying from a web page. Indent the lines under each `def`, `for` and `if` by four spaces.",
        "들여쓰기가 없습니다. 웹 페이지에서 복사하면 흔히 이렇게 됩니다. `def`, `for`, `if` 아래의 줄을 네 칸씩 들여 쓰세요.",
        look=_nothing_indented),
    ErrorRule(r"expected an indented block .* line (?P<number>\d+)",
        "Line $number opens a block with `:`, but no indented line follows it. Indent what belongs to it by four more spaces, or write `pass` there.",
        "$number번째 줄이 `:`으로 블록을 열었는데 그 아래에 들여 쓴 줄이 없습니다. 블록에 속하는 줄을 네 칸 더 들여 쓰거나 `pass`를 적으세요."),
    ErrorRule(r"unexpected indent",
        "This line is indented further than it may be. Line it up with the code above: only a line that ends in `:` starts a deeper block.",
        "이 줄을 너무 깊이 들여 썼습니다. 위의 코드와 맞추세요. 더 들여 쓰는 것은 `:`으로 끝나는 줄 다음에만 할 수 있습니다."),
    ErrorRule(r"unindent does not match",
        "The indentation of this line matches none of the blocks that it is in. Use four spaces for each level.",
        "이 줄의 들여쓰기가 바깥의 어느 블록과도 맞지 않습니다. 한 단계에 공백 네 칸을 쓰세요."),
    ErrorRule(r"inconsistent use of tabs",
        "The indentation mixes tabs and spaces. Indent again, with four spaces for each level.",
        "들여쓰기에 탭과 공백이 섞여 있습니다. 한 단계에 공백 네 칸으로 다시 들여 쓰세요."),

    # Habits from elsewhere
    ErrorRule("", "`>>>` is Python's prompt, and no part of the code. Delete it.",
        "`>>>`는 파이썬의 프롬프트이고 코드가 아닙니다. 지우세요.",
        start=">>>"),
    ErrorRule("", "This is a command for a terminal, and not Python. Delete the line.",
        "이 줄은 파이썬 코드가 아니라 터미널 명령입니다. 지우세요.",
        start=r"[!%]?(pip3? +install|python3? +\w+\.py)"),
    ErrorRule("", "A comment starts with `#` in Python, and not with `$wrong`.",
        "파이썬의 주석은 `$wrong` 대신 `#` 기호로 시작합니다.",
        line=r"(?P<wrong>^//(?= *[^\W\d])|/\*|//(?= *[^\W\d]\w* +(?!(?:if|and|or|for|in|is|not|else)\b)[^\W\d]))"),
    ErrorRule("", "Python has no `else if`. Write it as one word: `elif`.",
        "파이썬에는 `else if`가 없습니다. 한 단어로 `elif`라고 쓰세요.",
        start=r"else +if\b"),
    ErrorRule("", "Python's `for` has no start, test and step. To count, write `for i in range(10):`.",
        "파이썬의 `for`에는 시작값, 조건, 증가식을 쓰지 않습니다. 수를 세려면 `for i in range(10):`처럼 쓰세요.",
        start=r"for\b *(\(.*;.*;|\w+ *=[^=]|.* in +\w+ *\.\. *\w)"),
    ErrorRule("", "Python does not put a block in `{ }`. End its first line with `:`, and indent the lines that belong to it.",
        "파이썬은 블록을 `{ }`로 감싸지 않습니다. 첫 줄을 `:`으로 끝내고, 블록에 속하는 줄을 들여 쓰세요.",
        nest=r"(?m)^(?:\} *)?(?:(?:if|elif|for|while|def|class)\b.*[\w)\"](?<!\bin)(?<!\bor)(?<!\band)(?<!\bnot)|else|try) *\{$"),
    ErrorRule("", "Python has no `$wrong`. Write `$name $sign= 1`.",
        "파이썬에는 `$wrong` 연산자가 없습니다. `$name $sign= 1`처럼 쓰세요.",
        line=r"(?P<name>\b[\w.]+(?:\[\w+\])?) *(?P<wrong>(?P<sign>[+-])(?P=sign)) *(?:$|[;)\]])"),
    ErrorRule("", "A variable needs no `$word` before it in Python. Write just `$name = ...`.",
        "파이썬에서는 변수 앞에 `$word` 같은 말을 붙이지 않습니다. `$name = ...`처럼만 쓰세요.",
        start=r"(?P<word>int|float|double|long|char|bool|boolean|str|[Ss]tring|var|let|const) +(?P<name>\w+) *(=|;|$)"),
    ErrorRule("", "Python has no `new`. Call the class by its name alone: `$name(...)`.",
        "파이썬에는 `new`가 없습니다. `$name(...)`처럼 클래스 이름만으로 호출하세요.",
        line=r"[=(] *new +(?P<name>[A-Z]\w*)\("),
    ErrorRule("", "Python has no `$word`. End the line with `:` alone.",
        "파이썬에서는 `$word` 같은 말을 쓰지 않습니다. 줄을 `:`으로만 끝내세요.",
        start=r"(if|elif|while|for)\b.*[\w)\"] +(?<!\bin )(?P<word>then|do) *:?$"),
    ErrorRule("", "Python has no `? :`. Write `a if condition else b`.",
        "파이썬에는 `? :` 연산자가 없습니다. `a if 조건 else b`처럼 쓰세요.",
        line=r"\? *[^ :)].*:"),

    # Brackets
    ErrorRule(r"'(?P<bracket>.)' was never closed",
        "A `$bracket` on this line is never closed. Add the closing bracket.",
        "이 줄에서 연 `$bracket` 괄호를 닫지 않았습니다. 닫는 괄호를 넣으세요."),
    ErrorRule("invalid syntax", "A `(` is still open at the colon that ends this line. Add the closing bracket before it.",
        "줄 끝의 콜론까지 `(` 괄호가 닫히지 않았습니다. 콜론 앞에 닫는 괄호를 넣으세요.",
        start=r"(if|elif|for|while|def|with)\b.*:$", look=_open_at_colon),
    ErrorRule(r"unmatched '(?P<bracket>.)'",
        "A `$bracket` on this line closes nothing. Delete it, or add the opening bracket.",
        "이 줄의 `$bracket` 괄호에 맞는 여는 괄호가 없습니다. 지우거나 여는 괄호를 넣으세요."),
    ErrorRule(r"closing parenthesis '(?P<closing>.)' does not match opening parenthesis '(?P<opening>.)'",
        "A `$opening` is still open where `$closing` comes. Close each bracket with its own kind, the innermost first.",
        "`$opening` 괄호가 열려 있는데 `$closing` 괄호가 나왔습니다. 안쪽 괄호부터 같은 종류로 닫으세요."),
    ErrorRule(r"Missing parentheses in call to '(?P<name>\w+)'",
        "`$name` is a function, so it needs brackets: `$name(...)`.",
        "`$name` 함수는 `$name(...)`처럼 괄호와 함께 써야 합니다."),

    # Operators
    ErrorRule("invalid syntax",
        "Python reads the words in `$name(...)` as code. If they are text, put them in quotes: `$name(\"...\")`. If they are separate values, put commas between them.",
        "`$name(...)` 안의 낱말을 파이썬이 코드로 읽었습니다. 글이라면 `$name(\"...\")`처럼 따옴표로 감싸세요. 서로 다른 값이라면 사이에 쉼표를 넣으세요.",
        line=rf"\b(?P<name>print|input) *\((?!.*\b(?:for|if|lambda)\b.*\b(?:in|else)\b)[\w ,]*{_BARE_WORDS}[\w ,.!?:]*\)+$"),
    ErrorRule("", "Python does not understand `$wrong` here. Write `$right`.",
        "파이썬에서는 `$wrong` 대신 이렇게 씁니다: `$right`",
        line=r"(?P<wrong>===|!==|=/=|=>|=<|=!(?= )|<>|&&|\|\||(?<![<>=!])[<>=!+] =(?!=)|(?<=[\w)\"] )(?:AND|OR|mod|is not in|is in)(?= +[\w(\"[])|\bNOT(?= +[a-z]))",
        look=_python_operator),
    ErrorRule("invalid syntax", "To turn a condition round, Python has `not` in place of `!`.",
        "조건을 뒤집을 때 파이썬에서는 `!` 대신 `not`을 씁니다.",
        line=r"(?:\b(?:if|elif|while|and|or|return)|[=(]) *! *[\w(]"),
    ErrorRule("invalid syntax|cannot assign|expression cannot|expected 'else'",
        "A single `=` gives a variable a value, and cannot stand here. To compare two values, write `==`.",
        "`=` 하나는 변수에 값을 넣는 기호라서 여기에 쓸 수 없습니다. 두 값을 비교하려면 `==`를 쓰세요.",
        start=r"(if|elif|while|return|assert)\b *[^ =]", look=_lone_equals),
    ErrorRule("invalid syntax", "Each side of `$word` must be a whole comparison. Name the value again, as in `x > 1 $word x < 5`.",
        "`$word` 양쪽에는 각각 완전한 비교식이 와야 합니다. `x > 1 $word x < 5`처럼 값을 다시 적으세요.",
        line=r"\b(?P<word>and|or) *(?:[<>]|[=!]=)"),

    # Blocks
    ErrorRule("", "`$word` is one of Python's own words, so it cannot be a name. Choose another.",
        "파이썬의 예약어(`$word`)는 이름으로 쓸 수 없습니다. 다른 이름을 고르세요.",
        start=rf"(?:def +(?=\w+\()|(?=\w+ *=[^=]))(?P<word>{_KEYWORD})"),
    ErrorRule("", "`else` takes no condition. Write `else:` alone, or use `elif` to test one.",
        "`else`에는 조건을 붙이지 않습니다. `else:`만 쓰거나, 조건이 필요하면 `elif`를 쓰세요.",
        start=r"else\b *[^ :;].*(:$|[<>]|[=!]=)"),
    ErrorRule("", "`$word` needs a condition before its colon. For every case that is left after an `if`, use `else:`.",
        "`$word` 뒤에는 조건이 있어야 합니다. `if`에 걸리지 않은 나머지 모든 경우라면 `else:`를 쓰세요.",
        start=r"(?P<word>if|elif|while) *:"),
    ErrorRule("invalid syntax|'elif' block", "This `$word` has no `if` to belong to. $why",
        "이 `$word`에 짝이 되는 `if`가 없습니다. $why",
        start=r"(?P<word>else|elif)\b", look=_without_its_if),
    ErrorRule("invalid syntax|expected 'except'", "Python has no statement that starts with `$word`. Did you mean `$right`?",
        "파이썬에는 `$word`(으)로 시작하는 문장이 없습니다. 혹시 `$right` 아닌가요?",
        start=rf"(?!match\b|case\b|type\b)(?P<word>{_WORD})(?: *:$| +(?!{_KEYWORD}|\w+ *=[^=])[\w\"]| *(?P<bracket>\().*[:{{]$)",
        look=_meant_keyword),
    ErrorRule("expected ':'|invalid syntax", "A colon is missing. A line that starts with `$word` ends with `:`.",
        "콜론이 빠졌습니다. `$word` 줄은 `:`으로 끝나야 합니다.",
        start=r"(?P<word>if|elif|else|for|while|def|class|try|except|finally|with)\b", look=_no_colon),
    ErrorRule(r"expected ':'", "Python expects a colon on this line. A block's first line ends with `:`, and has nothing extra before it.",
        "이 줄에 콜론이 와야 할 자리가 있습니다. 블록의 첫 줄은 군더더기 없이 `:`으로 끝나야 합니다."),
    ErrorRule(r"expected '\('", "After `def` comes one name with no spaces, and then brackets, as in `def my_function():`.",
        "`def` 뒤에는 `def my_function():`처럼 공백 없는 이름 하나와 괄호가 와야 합니다."),
    ErrorRule("", "The brackets of a `def` hold one name for each parameter, with commas between, as in `def area(width, height):`. Values are given in the call.",
        "`def`의 괄호 안에는 `def area(width, height):`처럼 매개변수 이름만 쉼표로 나누어 적습니다. 값은 호출할 때 넘깁니다.",
        start=r"def +\w+\((?:[\w ]*,)* *(?:[\d\"]|\w+ +\w)"),
    ErrorRule("invalid syntax|'in' expected", "A `for` line has one name, then `in`, then what to go through, as in `for item in items:`.",
        "`for` 줄은 `for item in items:`처럼 이름, `in`, 반복할 대상 순서로 씁니다.",
        start=r"for\b(?:(?!.*\bin\b)| +\w+ +(?!in\b)\w+ +in\b| *\(\w+ +in\b)"),
    ErrorRule("invalid syntax", "A call does not end in `:`. Delete the colon, or put `def` first if this line is to define `$name`.",
        "함수 호출은 `:`으로 끝나지 않습니다. 콜론을 지우세요. `$name` 함수를 정의하려는 줄이라면 맨 앞에 `def`를 쓰세요.",
        start=rf"(?!match\b|case\b)(?P<name>{_WORD})\([^()]*\) *:$"),
    ErrorRule(r"expected 'except'", "A `try` block needs an `except` or a `finally` right after it, lined up with the `try`.",
        "`try` 블록 바로 뒤에는 `try`와 들여쓰기를 맞춘 `except`나 `finally`가 와야 합니다."),
    ErrorRule(r"'(?P<word>\w+)' outside function",
        "`$word` works only inside a function. Indent this line so that it is under its `def`. To show a value outside a function, use `print`.",
        "`$word` 문은 함수 안에서만 쓸 수 있습니다. 이 줄이 `def` 안에 들도록 들여 쓰세요. 함수 밖에서 값을 보여 주려면 `print`를 쓰세요."),
    ErrorRule(r"'(?P<word>\w+)' (outside|not properly in) loop",
        "`$word` works only inside a `for` or `while` loop. Indent this line so that it is in its loop. To leave a function, use `return`.",
        "`$word` 문은 `for`나 `while` 반복문 안에서만 쓸 수 있습니다. 이 줄이 반복문 안에 들도록 들여 쓰세요. 함수를 끝내려면 `return`을 쓰세요."),

    # Expressions
    ErrorRule(r"invalid (decimal|imaginary) literal",
        "A number runs straight into letters here. A name cannot start with a digit, and multiplying needs a sign, as in `2 * x`.",
        "숫자 바로 뒤에 글자가 붙어 있습니다. 이름은 숫자로 시작할 수 없고, 곱셈에는 `2 * x`처럼 기호가 필요합니다."),
    ErrorRule(r"leading zeros", "A whole number cannot start with 0. Delete the zero, or put the digits in quotes if they are text.",
        "정수는 0으로 시작할 수 없습니다. 앞의 0을 지우거나, 글이라면 따옴표로 감싸세요."),
    ErrorRule("invalid syntax|cannot assign", "A name cannot hold a space or a hyphen. If `$first` and `$second` are one name, write `${first}_$second`.",
        "이름에는 공백이나 하이픈을 넣을 수 없습니다. 하나의 이름이라면 `${first}_$second`처럼 쓰세요.",
        start=rf"(?!type\b)(?P<first>{_WORD})(?: +|-)(?P<second>{_WORD}) *=[^=]"),
    ErrorRule("cannot assign|':' expected after dict|expression expected after dict",
        "Each entry of a dictionary is a key, a colon and a value, as in `{\"a\": 1, \"b\": 2}`.",
        "딕셔너리의 항목은 `{\"a\": 1, \"b\": 2}`처럼 키, 콜론, 값으로 씁니다.",
        line=r"(?<!\")\{ *(?:\"\"|\w+) *[:=](?!=)"),
    ErrorRule(r"cannot assign to|.* illegal expression for augmented|expression cannot contain assignment",
        "What stands here cannot be given a value: only a variable or an item can, as in `total = a + b`. If you meant to compare, write `==`.",
        "여기에는 값을 넣을 수 없습니다. 값은 `total = a + b`처럼 왼쪽의 변수나 항목에만 넣을 수 있습니다. 비교하려던 것이라면 `==`를 쓰세요."),
    ErrorRule(r".*Maybe you meant '=='", "A single `=` cannot stand here. If you meant to compare, write `==`.",
        "여기에는 `=` 하나를 쓸 수 없습니다. 비교하려던 것이라면 `==`를 쓰세요."),
    ErrorRule(r".*forgot a comma", "Two values stand side by side with nothing between them. Is a comma, an operator or a closing bracket missing?",
        "두 값 사이에 아무것도 없습니다. 쉼표나 연산자, 닫는 괄호가 빠지지 않았나요?"),
    ErrorRule("invalid syntax", "Nothing follows `$sign` on this line. Put a value after it, or delete it.",
        "이 줄의 `$sign` 뒤에 아무것도 없습니다. 값을 넣거나 기호를 지우세요.",
        start=r"(?!from |def ).*?[\w)\]\"] *(?P<sign>[-+*/%<>=!]*[-+*/%<>=]|\band|\bor) *\)*:?$"),
    ErrorRule("invalid syntax", "Python reads the words after `=` as code. If they are text, put them in quotes. If they are values, put an operator between them.",
        "`=` 뒤의 낱말을 파이썬이 코드로 읽었습니다. 글이라면 따옴표로 감싸고, 값이라면 사이에 연산자를 넣으세요.",
        start=rf"\w+ *= *(?:\d+ +{_WORD}|{_BARE_WORDS})[\w ,.!?]*$"),
    ErrorRule("(?!invalid syntax)(?P<reason>.+)", "Python does not accept this line. Its reason: “$reason”.",
        "파이썬이 이 줄을 받아들이지 않습니다. 파이썬이 말한 이유: “$reason”"),
    ErrorRule("", "Python cannot read the code here. Check the brackets, quotes, colons and spelling of this line and the one above.",
        "문법에 맞지 않습니다. 이 줄과 바로 윗줄의 괄호, 따옴표, 콜론, 철자를 확인하세요."),
)  # fmt: skip
