"""Values of the right type that will not do: an index too far, a missing key, a zero divisor."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .failure import Failure
from .rule import ErrorRule, Facts

_INDEX = r"IndexError: (?P<type>list|tuple|string|range)(?: object)? index out of range"
_USES_INDEX = r"(?s:.*)(?<![\w.])(?P=items)\[(?P=index)\].*\Z"
"""Ends a pattern for a loop: the failing line has `items[index]`."""


def _shrinks_in_loop(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    items = caught["items"]
    loops = [h for h in failure.headers(failure.line) if h.text.startswith("for ")]
    for loop in (each for each in loops if f"len({items})" in each.text):
        for line in failure.body(loop):
            if re.search(rf"\b{items}\.(pop|remove)\(|^del +{items}\[", line.text):
                return {"number": str(line.number)}
    return None


def _only_ends(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    """Every index on the line is 0 or -1, which only an empty sequence lacks."""
    text = failure.line.text
    indexes, ends = re.findall(r"[\w)\]] *\[", text), re.findall(r"[\w)\]] *\[(?=0\]|-1\])", text)
    return {} if ends and len(ends) == len(indexes) else None


RULES = (
    ErrorRule(r"(?P<name>\w+):", "Your code raised `$name` itself, with the `raise` on this line. If that is wrong for this input, check the condition that leads here.",
        "이 줄의 `raise`가 `$name` 예외를 냈습니다. 이 입력에서 나면 안 되는 예외라면 여기까지 오는 조건을 확인하세요.",
        line=r"(^|: *)raise +$name\b"),
    ErrorRule(r"AssertionError", "The condition of this `assert` is false. Check the values that it looks at.",
        "이 `assert`의 조건이 거짓입니다. 조건에 쓰인 값을 확인하세요.",
        start=r"assert\b"),
    ErrorRule(r"RecursionError", "Your code went too deep, most likely through recursion that never ends. Check that every call moves towards a base case.",
        "호출이 너무 깊어졌습니다. 끝나지 않는 재귀일 가능성이 큽니다. 호출할 때마다 종료 조건에 가까워지는지 확인하세요.",
        kind="recursion"),
    ErrorRule(r"EOFError: EOF when reading", "`input` asked for more lines than were typed. Check how often your code calls it.",
        "입력한 줄보다 더 많은 줄을 읽으려고 했습니다. `input`을 몇 번 호출하는지 확인하세요.",
        kind="input"),
    ErrorRule(_INDEX, "`$items[len($items)]` is one too far. Indexes start at 0, so the last item is `$items[-1]`.",
        "`$items[len($items)]`는 끝을 한 칸 넘어갑니다. 인덱스는 0부터 시작하므로 마지막 항목은 `$items[-1]`입니다.",
        line=r"(?<![\w.])(?P<items>[\w.]+)\[len\((?P=items)\)\]"),
    ErrorRule(_INDEX, "An index is out of range. The loop lets `$index` reach `len($items)`, which is one too far: the last index is `len($items) - 1`.",
        "인덱스가 범위를 벗어났습니다. 반복문에서 `$index` 값이 `len($items)`까지 갈 수 있는데, 마지막 인덱스는 `len($items) - 1`입니다.",
        nest=r"(?m)^(?:for|while) +(?P<index>\w+) *(?:<= *|in range\((?:\w+, *)?(?=len\(\w+\) *\+ *1\)))len\((?P<items>\w+)\)(?! *-)" + _USES_INDEX),
    ErrorRule(_INDEX + "|IndexError: (pop|list assignment) index", "An index is out of range. Line $number makes `$items` shorter, but the loop still counts up to its old length. Build a new list instead.",
        "인덱스가 범위를 벗어났습니다. $number번째 줄에서 `$items` 길이가 줄어드는데 반복문은 처음 길이까지 셉니다. 새 리스트를 만드는 방식으로 바꿔 보세요.",
        nest=r"(?m)^for \w+ in range\([^(),]*,? *len\((?P<items>\w+)\)[^,\n]*$(?s:.*)\b(?P=items)(?:\[|\.pop).*\Z", look=_shrinks_in_loop),
    ErrorRule(_INDEX, "An index is out of range. In `for $index in $items`, `$index` is an item and not its index, so you may want `$index` in place of `$items[$index]`.",
        "인덱스가 범위를 벗어났습니다. `for $index in $items`의 `$index` 값은 인덱스가 아니라 항목 자체입니다. `$items[$index]` 대신 `$index`만 쓰면 되지 않나요?",
        nest=r"(?m)^for (?P<index>\w+) in (?P<items>\w+) *:" + _USES_INDEX),
    ErrorRule(_INDEX, "The code asks for the first or last item of $type that is empty. Deal with the empty case before this line.",
        "비어 있는 $type에서 첫 항목이나 마지막 항목을 꺼내려고 했습니다. 비어 있는 경우를 이 줄보다 먼저 처리하세요.",
        look=_only_ends),
    ErrorRule(_INDEX, "An index is out of range. Look at `$item`: when `$index` is the last index, that is one too far.",
        "인덱스가 범위를 벗어났습니다. `$item` 부분을 보세요. `$index` 값이 마지막 인덱스이면 끝을 한 칸 넘어갑니다.",
        line=r"(?<![\w.])(?P<item>[\w.]+\[(?P<index>[^\W\d]\w*) *\+ *1\])"),
    ErrorRule(_INDEX, "The code asks $type for an index that it does not have. With a length of 3 the indexes are 0, 1 and 2, and with a length of 0 there are none. Compare the index with the length.",
        "$type에 없는 인덱스를 썼습니다. 길이가 3이면 인덱스는 0, 1, 2이고, 비어 있으면 인덱스가 없습니다. 인덱스와 길이를 비교해 보세요."),
    ErrorRule(r"IndexError: list assignment index", "The list has no item at that index to replace or delete. To make a list longer, use `.append(item)`.",
        "리스트의 그 인덱스에는 바꾸거나 지울 항목이 없습니다. 리스트를 늘리려면 `.append(item)`을 쓰세요."),
    ErrorRule(r"IndexError: pop index", "`pop` was given an index that the list does not have. It takes an index; to take out a value, use `remove`.",
        "리스트에 없는 인덱스를 `pop`에 넘겼습니다. `pop`은 인덱스를 받습니다. 값으로 지우려면 `remove`를 쓰세요."),
    ErrorRule(r"(Index|Key)Error: '?(pop from (an )?empty|Cannot choose from an empty)", "There is no item to take, because the collection is empty. Check for that first.",
        "비어 있어서 꺼낼 항목이 없습니다. 비어 있는지 먼저 확인하세요."),
    ErrorRule(r"KeyError: (?P<key>.+)", "The key `$key` is not there yet, so it has no value to change. Start it first, as in `counts[key] = counts.get(key, 0) + 1`.",
        "`$key` 키가 아직 없어서 바꿀 값도 없습니다. `counts[key] = counts.get(key, 0) + 1`처럼 처음 값을 정해 주세요.",
        start=r"[\w.]+\[[\w\"]+\] *[-+]= *[\w.]+$"),
    ErrorRule(r"KeyError: (?P<key>.+)", "The key `$key` was looked up, and is not there. Check its spelling and type, or test first with `in`.",
        "`$key` 키를 찾았지만 없습니다. 철자와 자료형을 확인하거나, 먼저 `in`으로 있는지 검사하세요."),
    ErrorRule(r"ZeroDivisionError: (?!zero to|0)", "The code divides by zero. Check what follows `/`, `//` or `%`, and deal with 0 first; the length of an empty list is 0 too.",
        "0으로 나누었습니다. `/`, `//`, `%` 뒤의 값을 확인하고 0인 경우를 먼저 처리하세요. 빈 리스트의 길이도 0입니다."),
    ErrorRule(r"ValueError: (invalid literal for int\(\) with base 10|could not convert string to float): ' *'$", "Empty text cannot be turned into a number. Check for `\"\"` before you convert it.",
        "빈 문자열은 수로 바꿀 수 없습니다. 바꾸기 전에 `\"\"`인지 확인하세요."),
    ErrorRule(r"ValueError: invalid literal for int\(\) with base 10: (?P<text>' *-?\d*\.\d+ *')", "`int` cannot read `$text`, because it has a decimal point. Use `float(...)` for such numbers.",
        "`$text`에는 소수점이 있어서 `int`로 읽을 수 없습니다. 이런 수에는 `float(...)`를 쓰세요."),
    ErrorRule(r"ValueError: (invalid literal for int\(\) with base 10|could not convert string to float): (?P<text>'[-\d.]+( +[-\d.]+)+')", "`$text` holds several numbers, and is read as one. Part them with `.split()`, and convert each.",
        "`$text`에는 수가 여러 개 들어 있는데 하나로 읽으려고 했습니다. `.split()`으로 나눈 뒤 하나씩 바꾸세요."),
    ErrorRule(r"ValueError: (invalid literal for int\(\) with base 10|could not convert string to float): (?P<text>.*)", "The text `$text` cannot be turned into a number here. Check which text reaches this line, and convert only what is a number.",
        "문자열 `$text`은(는) 여기서 수로 바꿀 수 없습니다. 이 줄에 어떤 문자열이 오는지 확인하고, 숫자일 때만 바꾸세요."),
    ErrorRule(r"ValueError: not enough values to unpack \(expected (?:at least )?(?P<names>\d+), got (?P<values>\d+)", "There are $names names to fill, but the number of values is $values. Check how many items the value has.",
        "값을 받을 이름은 $names개인데 값은 $values개뿐입니다. 값에 항목이 몇 개 있는지 확인하세요."),
    ErrorRule(r"ValueError: too many values to unpack \(expected (?P<names>\d+)", "There are more values than names to hold them ($names). Check how many items the value has. For a dictionary's keys and values, go through `.items()`.",
        "값을 받을 이름($names개)보다 값이 많습니다. 값에 항목이 몇 개 있는지 확인하세요. 딕셔너리의 키와 값을 함께 받으려면 `.items()`를 쓰세요."),
    ErrorRule(r"ValueError: (?P<name>min|max)\(\) iterable argument is empty", "`$name` was given no items, so it has no answer. Deal with the empty case before this line.",
        "`$name` 함수에 넘긴 값이 비어 있어서 답이 없습니다. 비어 있는 경우를 이 줄보다 먼저 처리하세요."),
    ErrorRule(r"ValueError: (\w+\.(index|remove)\(x\): x not in|substring not found)", "The value that the code looks for is not there. Test first with `in`.",
        "찾으려는 값이 들어 있지 않습니다. 먼저 `in`으로 있는지 검사하세요."),
    ErrorRule(r"ValueError: (math domain error|expected a (nonnegative|positive) input)", "A `math` function got a number that it has no answer for, such as the square root of a negative one. Check the number first.",
        "음수의 제곱근처럼 답이 없는 수를 `math` 함수에 넘겼습니다. 수를 먼저 확인하세요."),
    ErrorRule(r"ValueError: empty separator", "`split` cannot part text at `\"\"`. For its characters write `list(text)`, and for its words `text.split()`.",
        "`split`은 `\"\"`로 나눌 수 없습니다. 글자로 나누려면 `list(text)`, 낱말로 나누려면 `text.split()`을 쓰세요."),
    ErrorRule(r"ValueError: (Invalid format specifier|Unknown format code|Format specifier missing|Precision not allowed)", "The format after `:` does not fit the value. For a number with two decimals, write `{x:.2f}`.",
        "`:` 뒤의 서식이 값에 맞지 않습니다. 소수 둘째 자리까지 쓰려면 `{x:.2f}`처럼 쓰세요."),
    ErrorRule(r"RuntimeError: (dictionary|Set) (changed size|keys changed) during", "Items were added or removed while a loop went through them. Loop over a copy, such as `list(items)`.",
        "반복하는 도중에 항목을 넣거나 지웠습니다. `list(items)` 같은 복사본으로 반복하세요."),
    ErrorRule(r"FileNotFoundError: .*?: (?P<path>['\"].*)", "There is no file or folder `$path`. If you mean to write it, `open` needs the mode `\"w\"` and a folder that exists. Otherwise check the name and its ending; your own computer's folders are not here.",
        "`$path` 파일이나 폴더가 없습니다. 새로 쓰려는 파일이라면 `open`에 `\"w\"` 모드를 넘겨야 하고, 파일이 들어갈 폴더도 있어야 합니다. 아니라면 이름과 확장자를 확인하세요. 내 컴퓨터의 폴더는 여기에 없습니다."),
    ErrorRule(r"ValueError: I/O operation on closed file", "The file is already closed. If you use `with`, indent this line so that it is inside that block.",
        "파일이 이미 닫혔습니다. `with`를 썼다면 이 줄이 그 블록 안에 들도록 들여 쓰세요."),
    ErrorRule(r"UnsupportedOperation: not (writable|readable)", "The file was not opened for this. Give `open` the mode `\"r\"` to read, `\"w\"` to write, or `\"a\"` to add to the end.",
        "파일을 이 용도로 열지 않았습니다. `open`에 읽기는 `\"r\"`, 쓰기는 `\"w\"`, 덧붙이기는 `\"a\"` 모드를 넘기세요."),
    ErrorRule(r"RuntimeError: .*start new thread|OSError: .*([Nn]ot supported|not implemented)", "Your code asked for something that is not available here. Threads, asyncio and the network are not. Compute the result directly.",
        "여기서는 쓸 수 없는 기능입니다. 스레드, asyncio, 네트워크는 쓸 수 없으니 결과를 직접 계산하세요.",
        kind="unavailable"),
)  # fmt: skip
