"""Values of a type that does not fit what is done with them, and calls that do not fit."""

from __future__ import annotations

from .origins import hidden_function, origin_of_none, origin_of_repeat, origin_of_text
from .rule import ErrorRule

_NUMBER = "(?:int|float)"
_FUNCTION = "(?:function|method|builtin_function_or_method)"
_OPERANDS = r"TypeError: (?:unsupported operand type\(s\) for |')(?P<sign>[^ :']+)(?: or pow\(\):|:|' not supported between instances of) "
_CALLED = r"TypeError: (?:[\w.<>]+\.)?(?P<name>[\w<>]+)\(\) "
_NOT_CALLABLE = r"TypeError: '(?P<type>\w+)' object is not callable"


def _names_type(pattern: str) -> str:
    """A message that complains of a value of that type."""
    return rf"TypeError: (?!.*object is not callable).*(?:['\"]{pattern}['\"]|(?:not|found|,) {pattern}(?: found)?$)"


RULES = (
    # None, or a function or a type in place of a value
    ErrorRule(r"TypeError: (?P<method>__\w+__) returned non-string", "`$method` must `return` text. Printing it is not enough, and a number needs `str(...)`.",
        "`$method` 메서드는 문자열을 `return`해야 합니다. 출력만 해서는 안 되고, 수는 `str(...)`로 바꿔야 합니다."),
    ErrorRule(_names_type("NoneType") + r"|TypeError: .*(?:non-iterable NoneType|to NoneType\.__format__)",
        "A value here is `None`, which cannot be used in this way. $origin",
        "여기서 쓴 값 하나가 `None`이라서 이렇게 쓸 수 없습니다. $origin",
        look=origin_of_none),
    ErrorRule(rf"TypeError: '{_FUNCTION}' object (is not subscriptable|does not support item)",
        "Square brackets follow a function here. A function is called with round brackets: `name(...)`.",
        "함수 뒤에 대괄호를 썼습니다. 함수는 `이름(...)`처럼 소괄호로 호출합니다."),
    ErrorRule(_names_type(_FUNCTION), "A function is used here without being called. To get its result, put `()` after its name, with any arguments.",
        "함수를 호출하지 않고 그대로 썼습니다. 함수의 결과를 쓰려면 이름 뒤에 `()`를 붙이고 필요한 인자를 넣으세요."),
    ErrorRule(_names_type("type") + r"|TypeError: type '\w+' is not subscriptable",
        "A type itself, such as `list` or `range`, is used here in place of a value. Use your variable's name, or call the type with round brackets.",
        "값이 올 자리에 `list`나 `range` 같은 자료형 자체를 썼습니다. 변수 이름을 쓰거나, 자료형을 소괄호로 호출하세요."),

    # Calls
    ErrorRule(r"TypeError: 'module' object is not callable", "A module cannot be called. Call a function in it, as in `random.randint(1, 6)`.",
        "모듈은 호출할 수 없습니다. `random.randint(1, 6)`처럼 모듈 안의 함수를 호출하세요."),
    ErrorRule(_NOT_CALLABLE, "The code calls $type as if it were a function. Line $number makes `$name` a variable, which hides the function `$name`. Give the variable another name.",
        "$type에 괄호를 붙여 함수처럼 호출했습니다. $number번째 줄에서 `$name` 이름을 변수로 써서 `$name` 함수가 가려집니다. 변수 이름을 바꾸세요.",
        look=hidden_function),
    ErrorRule(rf"TypeError: '(?P<type>{_NUMBER})' object is not callable",
        "A `(` follows $type, so Python tries to call it. If you meant to multiply, write `*`, as in `2 * (a + b)`. If you meant a function, a variable may have taken its name.",
        "$type 뒤에 `(`가 와서 파이썬이 함수처럼 호출하려고 했습니다. 곱셈이라면 `2 * (a + b)`처럼 `*`를 쓰세요. 함수라면 같은 이름의 변수가 있는지 확인하세요."),
    ErrorRule(_NOT_CALLABLE, "A `(` follows $type, so Python tries to call it. If you want an item, use square brackets. Otherwise look for a missing comma or operator, or a variable with a function's name.",
        "$type 뒤에 `(`가 와서 파이썬이 함수처럼 호출하려고 했습니다. 항목을 꺼내려면 대괄호를 쓰세요. 아니라면 쉼표나 연산자가 빠졌는지, 함수와 이름이 같은 변수가 있는지 확인하세요."),
    ErrorRule(_CALLED + r"missing .* arguments?: 'self'", "`$name` got no object for `self`. Make an object first, with brackets after the class's name, and call the method on that.",
        "`$name` 메서드가 `self`에 들어갈 객체를 받지 못했습니다. 클래스 이름 뒤에 괄호를 붙여 객체를 만든 다음, 그 객체로 호출하세요."),
    ErrorRule(_CALLED + r"missing .* arguments?: (?P<missing>.*)", "The call of `$name` gives no value for `$missing`. Give one argument for each parameter in its `def` line.",
        "`$name` 호출에 인자가 모자랍니다(`$missing`). `def` 줄의 매개변수마다 인자를 하나씩 넘기세요."),
    ErrorRule(r"TypeError: \w+\.(?P<name>\w+)\(\) takes (?P<takes>\d+) positional arguments? but (?P<given>\d+)",
        "`$name` got more arguments ($given) than it has parameters ($takes). A method gets its object as the first, so check that its first parameter is `self`, and count the rest.",
        "`$name` 메서드는 인자를 $takes개 받는데 $given개가 넘어왔습니다. 메서드에는 객체 자신이 먼저 넘어가니, 첫 매개변수가 `self`인지 확인하고 나머지 개수를 세어 보세요."),
    ErrorRule(_CALLED + r"takes .* positional arguments? but (?P<given>\d+)", "`$name` was called with more arguments ($given) than it has parameters. Compare the call with its `def` line.",
        "`$name` 함수에 매개변수보다 많은 인자($given개)를 넘겼습니다. 호출한 곳과 `def` 줄을 비교해 보세요."),
    ErrorRule(r"TypeError: input expected at most", "`input` takes one piece of text. Join the pieces into one, as in `input(f\"Age of {name}: \")`.",
        "`input`에는 문자열을 하나만 넘길 수 있습니다. `input(f\"{name}의 나이: \")`처럼 하나로 합치세요."),
    ErrorRule(r"TypeError: (?:\w+\.)?(?P<name>\w+)(?:\(\) takes| expected) (?:exactly|at most|at least|no|\d+) (?:\w+ )?(?:positional )?(?<!keyword )argument",
        "`$name` was called with the wrong number of arguments. Check the commas and brackets of the call.",
        "`$name` 호출의 인자 개수가 맞지 않습니다. 호출한 곳의 쉼표와 괄호를 확인하세요."),
    ErrorRule(_CALLED + r"got an unexpected keyword argument '(?P<keyword>\w+)'", "`$name` has no parameter named `$keyword`. Check the spelling.",
        "`$name` 함수에는 `$keyword` 매개변수가 없습니다. 철자를 확인하세요."),

    # Text and numbers
    ErrorRule(rf"TypeError: (can only concatenate str \(not \"{_NUMBER}\"|unsupported operand type\(s\) for \+=?: '{_NUMBER}' and 'str')",
        "Text and a number cannot be added together. $origin To join them as text, put the number in `str(...)`.",
        "문자열과 수는 더할 수 없습니다. $origin 글로 이어 붙이려면 수를 `str(...)`로 감싸세요.",
        look=origin_of_text),
    ErrorRule(_OPERANDS + rf"('str' and '{_NUMBER}'|'{_NUMBER}' and 'str')", "`$sign` does not work between text and a number. $origin",
        "문자열과 수 사이에는 `$sign` 연산을 할 수 없습니다. $origin",
        look=origin_of_text),
    ErrorRule(_OPERANDS + "'str' and 'str'", "`$sign` does not work between two pieces of text. $origin",
        "문자열끼리는 `$sign` 연산을 할 수 없습니다. $origin",
        look=origin_of_text),
    ErrorRule(r"TypeError: can't multiply sequence by non-int of type '(?P<type>\w+)'",
        "`*` repeats text or a list a whole number of times, and cannot multiply it by $type. $origin",
        "문자열이나 리스트에는 정수만 곱할 수 있는데(그만큼 반복합니다), 여기서는 $type 쪽을 곱했습니다. $origin",
        look=origin_of_repeat),
    ErrorRule(r"TypeError: not all arguments converted during string", "The left side of `%` is text, so `%` fills it in and does not give a remainder. $origin",
        "`%`의 왼쪽이 문자열이라서 나머지를 구하지 않고 서식을 채우려고 했습니다. $origin",
        look=origin_of_text),
    ErrorRule(r"TypeError: ('str' object cannot be interpreted as an int|must be real number, not str|type str doesn't define __round__|bad operand type for .*'str'|%\w format: .* not str)|ValueError: Unknown format code '[dfeg%]' for object of type 'str'",
        "A number is needed here, but the value is text. $origin", "수가 필요한 자리에 문자열이 왔습니다. $origin",
        look=origin_of_text),
    ErrorRule(r"TypeError: sequence item \d+: expected str instance, (?P<type>\w+) found",
        "`join` joins only text, and one item is $type. Turn each into text: `\", \".join(str(x) for x in items)`.",
        "`join`은 문자열만 이을 수 있는데 $type 항목이 있습니다. `\", \".join(str(x) for x in items)`처럼 각각 문자열로 바꾸세요."),
    ErrorRule(r"TypeError: (?:'in <string>' requires string as left operand,|(?:[\w.]+\(\) argument ?\d* )?must be str(?: or None)?,) not (?P<type>\w+)",
        "Text is needed here, but the value is $type. To make text of it, use `str(...)`.",
        "문자열이 필요한 자리에 $type 자료형이 왔습니다. 문자열로 바꾸려면 `str(...)`를 쓰세요."),
    ErrorRule(r"TypeError: (?P<name>int|float)\(\) argument must be .* not '(?P<type>\w+)'",
        "`$name` converts one number or one piece of text, and was given $type. If it holds several items, convert them one at a time.",
        "`$name` 함수는 수나 문자열 하나만 바꿀 수 있는데 $type 자료형을 받았습니다. 항목이 여러 개라면 하나씩 바꾸세요."),

    # Collections
    ErrorRule(r"TypeError: ('float' object cannot be interpreted as an int|\w+ indices must be integers.* not '?float)",
        "A whole number is needed here, but the value is a `float`. `/` always gives a `float`; `//` and `int(...)` can give a whole number.",
        "정수가 필요한 자리에 실수(`float`)가 왔습니다. `/`의 결과는 항상 실수입니다. 정수가 필요하면 `//`나 `int(...)`를 쓰세요."),
    ErrorRule(r"TypeError: '(?P<type>list|tuple|dict|set)' object cannot be interpreted as an int",
        "A whole number is needed here, but the value is $type. For its indexes write `range(len(items))`, and for its items `for item in items:`.",
        "정수가 필요한 자리에 $type 자료형이 왔습니다. 인덱스를 차례로 쓰려면 `range(len(items))`, 항목을 차례로 쓰려면 `for item in items:`처럼 쓰세요.",
        line=r"\brange\("),
    ErrorRule(r"TypeError: '(?P<type>\w+)' object cannot be interpreted as an int", "A whole number is needed here, but the value is $type. Check the arguments of the call.",
        "정수가 필요한 자리에 $type 자료형이 왔습니다. 호출의 인자를 확인하세요."),
    ErrorRule(r"TypeError: (?P<type_of_whole>\w+) indices must be integers.* not '?(?P<type>\w+)",
        "An index into $type_of_whole must be a whole number, and this one is $type. Note that `for x in items` gives the items themselves, and not their indexes.",
        "$type_of_whole의 인덱스는 정수여야 하는데 $type 자료형이 왔습니다. `for x in items`의 `x`는 인덱스가 아니라 항목 자체라는 점에 주의하세요."),
    ErrorRule(r"TypeError: slice indices must be", "The ends of a slice must be whole numbers. If you divide, use `//` in place of `/`.",
        "슬라이스의 양 끝은 정수여야 합니다. 나눗셈을 했다면 `/` 대신 `//`를 쓰세요."),
    ErrorRule(r"TypeError: 'int' object is not iterable", "`for` cannot go through a number. To count up to it, write `for i in range(...):`.",
        "`for`로 수 하나를 반복할 수는 없습니다. 그 수만큼 반복하려면 `for i in range(...):`처럼 쓰세요.",
        start=r"for \w+ in +((len|int)\(.*\)|\w+) *:$"),
    ErrorRule(r"TypeError: '(?P<type>\w+)' object is not iterable", "`+=` on a list adds the items of another list, and $type has no items. To add one item, use `.append(item)`.",
        "리스트에 `+=`를 쓰면 다른 리스트의 항목들을 더하는데, $type에는 항목이 없습니다. 항목 하나를 넣으려면 `.append(item)`을 쓰세요.",
        start=r"[\w.]+ *\+= *[\w.\[\]]+$"),
    ErrorRule(r"TypeError: (?:argument of type |object of type |cannot unpack non-iterable )?'?(?P<type>\w+)'? (?:object is not iterable|is not (?:a container or )?iterable|has no len|object$)",
        "Something with items, such as a list or text, is needed here, but the value is $type. Check what the variable holds at this point.",
        "리스트나 문자열처럼 항목이 있는 값이 필요한 자리에 $type 자료형이 왔습니다. 이 시점에 변수에 무엇이 들어 있는지 확인하세요."),
    ErrorRule(r"TypeError: '(?P<type>set|dict_\w+|map|filter|zip|generator)' object is not subscriptable", "$type has no indexes. Make a list of it first, with `list(...)`.",
        "$type에는 인덱스가 없습니다. 먼저 `list(...)`로 리스트를 만드세요."),
    ErrorRule(r"TypeError: '(?P<type>\w+)' object is not subscriptable", "`[...]` follows $type, which has no items to pick from. Check what the variable holds, and whether there is one `[...]` too many.",
        "$type 뒤에는 `[...]`를 쓸 수 없습니다. 변수에 무엇이 들어 있는지, `[...]`를 한 번 더 쓰지는 않았는지 확인하세요."),
    ErrorRule(r"TypeError: '(?P<type>str|tuple)' object (does not|doesn't) support item", "$type cannot be changed once it is made. Build a new one from slices, or work on `list(...)` of it.",
        "한번 만든 $type의 내용은 바꿀 수 없습니다. 슬라이스로 새로 만들거나 `list(...)`로 바꿔서 작업하세요."),
    ErrorRule(r"TypeError: .*unhashable type: '(?P<type>\w+)'", "$type cannot be a key of a dictionary or an item of a set. Use a value that cannot change, such as a tuple.",
        "$type 자료형은 딕셔너리의 키나 집합의 항목이 될 수 없습니다. 튜플처럼 바뀌지 않는 값을 쓰세요."),
    ErrorRule(r"TypeError: can only concatenate list \(not \"(?P<type>\w+)\"", "`+` joins a list only to another list, and the right side is $type. To add one item, write `items + [item]` or `items.append(item)`.",
        "리스트에는 리스트만 `+`로 이을 수 있는데 오른쪽이 $type입니다. 항목 하나를 넣으려면 `items + [item]` 또는 `items.append(item)`처럼 쓰세요."),
    ErrorRule(r"TypeError: can only concatenate tuple \(not \"(?P<type>\w+)\"", "`+` joins a tuple only to another tuple, and the right side is $type. A tuple of one item needs a comma: `(item,)`.",
        "튜플에는 튜플만 `+`로 이을 수 있는데 오른쪽이 $type입니다. 항목이 하나인 튜플은 `(item,)`처럼 쉼표가 필요합니다."),
    ErrorRule(r"TypeError: can only concatenate str \(not \"(?P<type>\w+)\"", "`+` joins text only to other text, and the right side is $type. To make text of it, use `str(...)`.",
        "문자열에는 문자열만 `+`로 이을 수 있는데 오른쪽이 $type입니다. 문자열로 바꾸려면 `str(...)`를 쓰세요."),
    ErrorRule(r"TypeError: unsupported operand type\(s\) for \^", "`^` does not raise to a power in Python. For that, write `**`.",
        "파이썬에서 `^`는 거듭제곱이 아닙니다. 거듭제곱은 `**`로 쓰세요."),
    ErrorRule(_OPERANDS + r"'(?P<type_left>[\w.]+)' and '(?P<type_right>[\w.]+)'",
        "`$sign` does not work between $type_left and $type_right. Check what each side holds: you may need one item or attribute in place of the whole.",
        "왼쪽이 $type_left, 오른쪽이 $type_right일 때는 `$sign` 연산을 할 수 없습니다. 양쪽 값을 확인하세요. 전체가 아니라 항목이나 속성 하나가 필요할 수 있습니다."),
)  # fmt: skip
