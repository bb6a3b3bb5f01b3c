"""Names and attributes that are not there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from ...text import Text
from .failure import Failure, names_set, parameters
from .origins import BUILT_IN_FUNCTIONS, origin_of_none
from .rule import ErrorRule, Facts

_UNDEFINED = r"NameError: name '(?P<name>\w+)' is not defined"
_UNSET = r"(UnboundLocal|Name)Error: cannot access \w+ variable '(?P<name>\w+)'"
_NO_VALUE = r"(UnboundLocal|Name)Error: [^']*'(?P<name>\w+)'"
_NO_ATTRIBUTE = r"AttributeError: '(?P<type>\w+)' object has no attribute '(?P<name>\w+)'"

_FOREIGN_NAMES = {
    **dict.fromkeys(["null", "NULL", "nil", "undefined"], "None"),
    **dict.fromkeys(["printf", "println", "console", "System", "cout", "puts"], "print(...)"),
    **dict.fromkeys(["raw_input", "scanf"], "input()"),
    "true": "True",
    "false": "False",
    "none": "None",
    "this": "self",
    "xrange": "range",
}
_MODULES = {
    "math": "sqrt pi floor ceil sin cos tan log gcd factorial",
    "random": "randint randrange choice shuffle",
    "time": "sleep",
    "collections": "Counter defaultdict deque",
    "functools": "reduce",
    **dict.fromkeys(["sys", "os", "re", "string", "json", "csv", "datetime", "itertools"], ""),
}
_METHODS = {
    kind.__name__: [name for name in dir(kind) if not name.startswith("_")]
    for kind in (str, list, dict, set, tuple)
}
_INSTEAD = (
    ("str list tuple dict set", "length size len", "len(x)"),
    ("str list tuple dict set", "contains includes has has_key", "item in x"),
    ("list", "push add", "x.append(item)"),
    ("set", "append push", "x.add(item)"),
    ("dict", "append add put", "x[key] = value"),
    ("tuple", "append add", "x = x + (item,)"),
    ("str", "append add", "x = x + text"),
    ("str tuple dict set", "sort sorted", "sorted(x)"),
    ("str tuple", "reverse", "x[::-1]"),
    ("str", "remove", 'x = x.replace(old, "")'),
    ("str", "toUpperCase toupper uppercase", "x.upper()"),
    ("str", "toLowerCase tolower lowercase", "x.lower()"),
    ("str", "trim", "x.strip()"),
    ("str", "equals", "x == y"),
    ("list", "join", '", ".join(x)'),
    ("list tuple", "find indexOf", "x.index(item)"),
    ("list tuple", "sum", "sum(x)"),
    ("int float", "round", "round(x)"),
)
"""For values of these types, and these attributes that they lack: what Python has."""


def _closest(name: str, known: Iterable[str]) -> Facts | None:
    by_lower = {each.lower(): each for each in known if each != name}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.75 if len(name) > 2 else 1)
    return {"right": by_lower[close[0]]} if close else None


def _foreign_name(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    right = _FOREIGN_NAMES.get(caught["name"])
    return {"right": right} if right and not failure.setting(caught["name"]) else None


def _module_of(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    name = caught["name"]
    if failure.setting(name):
        return None
    for place, module, names in _importable(failure):
        if name == module and f"{name}." in failure.line.text:
            return {"place": place, "statement": f"import {name}"}
        if name in names:
            return {"place": place, "statement": f"from {module} import {name}"}
    return None


def _importable(failure: Failure) -> Iterator[tuple[Text, str, list[str]]]:
    """Where each module is, its name, and the names that it defines. The learner's come first."""
    for path, source in failure.modules:
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        top = (line for line in Failure("", source, None).lines if not line.indent)
        own = (line for line in top if not re.match("(from|import|for|with) ", line.text))
        yield Text.same(f"`{path}`"), module, [n for line in own for n in names_set(line)]
    for module, names in _MODULES.items():
        yield Text("Python's library", "파이썬 라이브러리"), module, names.split()


def _member(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    """An attribute or a method, used in its class with no `self.`."""
    name, headers = caught["name"], failure.headers(failure.line)
    owner = next((line for line in headers if line.text.startswith("class ")), None)
    if owner is None or not any("self" in parameters(line) for line in headers):
        return None
    stored = any(re.match(rf"self\.{name} *=", line.text) for line in failure.body(owner))
    members = [line for line in failure.setting(name) if failure.owner(line) == owner]
    if failure.said.startswith("Unbound"):  # it is given a value, so no method is meant
        members = [line for line in members if line.text[:4] != "def "]
    return {} if stored or members else None


def _set_later(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    outer = [line for line in failure.setting(caught["name"]) if not failure.owner(line)]
    others = [line for line in outer if line != failure.line]
    return {"number": str(others[0].number)} if others else None


def _misspelt_name(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    name, functions = caught["name"], failure.functions
    near = [line for function in functions for line in failure.body(function)]
    near += [line for line in failure.lines if not line.indent or not functions]
    if re.search(rf"\b{name} *\(", failure.line.text):
        defined = [line for line in near if re.match("(def|class|from) ", line.text)]
        return _closest(name, [*BUILT_IN_FUNCTIONS, *(n for d in defined for n in names_set(d))])
    known = [each for line in near if line.text[:4] != "def " for each in names_set(line)]
    known += [each for function in functions for each in parameters(function)]
    return _closest(name, ["True", "False", "None", *known])


def _set_in_another_function(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    name = caught["name"]
    if failure.find(rf"^global .*\b{name}\b"):
        return None
    owners = [*map(failure.owner, failure.setting(name))]
    owners += [line for line in failure.lines if name in parameters(line)]
    own = failure.functions
    other = next((o for o in owners if o and o.text[:4] == "def " and o not in own), None)
    return {"function": names_set(other)[0]} if other else None


def _own_parameters(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    header = next(iter(failure.functions), None)
    if header is None or not parameters(header) or not header.text.endswith(":"):
        return None
    return {"function": names_set(header)[0], "parameters": ", ".join(parameters(header))}


def _hides_a_function(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    name = caught["name"]
    is_own = any(not line.indent and line.text[:4] == "def " for line in failure.setting(name))
    return {} if is_own or name in BUILT_IN_FUNCTIONS else None


def _instead(_: Failure, caught: Mapping[str, str]) -> Facts | None:
    for types, names, right in _INSTEAD:
        if caught["type"] in types.split() and caught["name"] in names.split():
            return {"right": right}
    return None


def _misspelt_attribute(failure: Failure, caught: Mapping[str, str]) -> Facts | None:
    known = _METHODS.get(caught["type"], [])
    if header := failure.find(rf"^class +{caught['type']}\b"):
        body = "\n".join(line.text for line in failure.body(header))
        known = re.findall(r"(?:^def +|\bself\.(?=\w+ *=[^=]))(\w+)", body, re.MULTILINE)
    return None if caught["name"] in known else _closest(caught["name"], known)


def _belongs_to(_: Failure, caught: Mapping[str, str]) -> Facts | None:
    owners = (kind for kind, names in _METHODS.items() if caught["name"] in names)
    owner = next(owners, None) if caught["type"] in (*_METHODS, "int", "float", "bool") else None
    return {"type_meant": owner} if owner else None


def _misspelt_init(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    line = failure.find(
        r"^def +(?!__init__\()(_*init_*|__(?:innit|inti|ini|Init)__)\(self|^def +__int__\(self,"
    )
    return {"number": str(line.number)} if line else None


RULES = (
    ErrorRule(_UNDEFINED, "Python does not know `$name`. Did you mean `$right`?",
        "파이썬에는 `$name`(이)라는 이름이 없습니다. 혹시 `$right` 아닌가요?",
        look=_foreign_name),
    ErrorRule(r"NameError: name 'self'", "There is no `self` here. It exists only in a method that has `self` as its first parameter.",
        "여기에는 `self`가 없습니다. `self`는 첫 매개변수가 `self`인 메서드 안에서만 쓸 수 있습니다."),
    ErrorRule(_UNSET, "This function also gives `$name` a value, so in all of it `$name` is a variable, and hides the function `$name`. Give the variable another name.",
        "이 함수 안에서 `$name` 이름에 값을 넣기 때문에, 함수 전체에서 이 이름은 변수가 되어 `$name` 함수를 가립니다. 변수 이름을 바꾸세요.",
        line=r"(?<![\w.])$name\(", look=_hides_a_function),
    ErrorRule(_NO_VALUE, "`$name` alone has no value here. If you mean the object's own `$name`, write `self.$name`. Otherwise give it a value first.",
        "여기서 `$name` 이름만으로는 값을 찾을 수 없습니다. 객체에 속한 것이라면 `self.$name`처럼 쓰고, 아니라면 먼저 값을 넣으세요.",
        look=_member),
    ErrorRule(_UNDEFINED, "`$name` is not defined in this file. If you mean the one in $place, put `$statement` at the top of the file.",
        "이 파일에는 `$name` 이름이 정의되어 있지 않습니다. $place에 있는 것을 쓰려면 파일 맨 위에 이렇게 적으세요: `$statement`",
        look=_module_of),
    ErrorRule(_UNDEFINED, "`$name` has no value yet, and `==` only compares. To give it a value, write a single `=`.",
        "`$name` 변수에 아직 값이 없고, `==`는 비교만 합니다. 값을 넣으려면 `=` 하나만 쓰세요.",
        start=r"$name *=="),
    ErrorRule(_UNDEFINED, "`$name` is not defined at this point. Line $number defines it: make sure that it runs first.",
        "이 시점에는 `$name` 이름이 정의되어 있지 않습니다. 이 이름을 정의하는 $number번째 줄이 먼저 실행되게 하세요.",
        look=_set_later),
    ErrorRule(_UNDEFINED, "There is nothing named `$name` here. Did you mean `$right`? A name must match letter for letter.",
        "여기에는 `$name` 이름이 없습니다. 혹시 `$right` 아닌가요? 이름은 대소문자까지 똑같아야 합니다.",
        look=_misspelt_name),
    ErrorRule(_UNDEFINED, "There is nothing named `$name` here. The `$name` in `$function` exists only inside that function: pass values in as arguments, and out with `return`.",
        "여기에는 `$name` 이름이 없습니다. `$function` 함수 안의 `$name` 이름은 그 함수 안에서만 쓸 수 있습니다. 값은 인자로 넘기고 `return`으로 돌려받으세요.",
        look=_set_in_another_function),
    ErrorRule(_UNDEFINED, "There is no function `$name` here. Check the spelling, or define it with `def` before it is called.",
        "여기에는 `$name` 함수가 없습니다. 철자를 확인하거나, 호출하기 전에 `def`로 정의하세요.",
        line=r"(?<![\w.])$name\("),
    ErrorRule(_UNSET, "This function gives `$name` a value, so it has a `$name` of its own, apart from the one on line $number, and that has no value yet. Pass the value in and return the new one, or write `global $name` first.",
        "이 함수 안에서 `$name` 변수에 값을 넣기 때문에 $number번째 줄의 것과는 다른 변수가 되고, 그 변수에는 아직 값이 없습니다. 값을 인자로 받아 새 값을 반환하거나, 먼저 `global $name` 문을 쓰세요.",
        look=_set_later),
    ErrorRule(_NO_VALUE,
        "This line changes `$name` before it has a value. Give it a starting value first, such as `0` or `[]`, above any loop that changes it.",
        "`$name` 변수에 값이 없는데 그 값을 바꾸려고 했습니다. 먼저 `0`이나 `[]` 같은 처음 값을 넣으세요. 반복문에서 바꾼다면 반복문 위에 넣어야 합니다.",
        start=r"$name *(?:[-+*/%]+=|=[^=].*\b$name\b|=$name\b)"),
    ErrorRule(_UNSET, "`$name` has no value at this point. Make sure that it gets one first, even when an `if` is skipped or a loop runs no rounds.",
        "이 시점에는 `$name` 변수에 값이 없습니다. `if`를 건너뛰거나 반복문이 한 번도 돌지 않을 때에도 먼저 값이 들어가게 하세요."),
    ErrorRule(_UNDEFINED, "There is nothing named `$name` here. `$function` receives `$parameters`: did you mean one of those? Any other variable needs a value before it is used, and text needs quotes.",
        "여기에는 `$name` 이름이 없습니다. `$function` 함수의 매개변수(`$parameters`)를 쓰려던 것은 아닌가요? 다른 변수는 쓰기 전에 값을 넣어야 하고, 글은 따옴표로 감싸야 합니다.",
        look=_own_parameters),
    ErrorRule(_UNDEFINED, "There is nothing named `$name` here. Check the spelling, and give it a value before you use it. If it is text, put it in quotes: `\"$name\"`.",
        "여기에는 `$name` 이름이 없습니다. 철자를 확인하고, 쓰기 전에 값을 넣으세요. 글이라면 `\"$name\"`처럼 따옴표로 감싸세요."),
    ErrorRule(r"AttributeError: 'NoneType' object has no attribute '(?P<name>\w+)'",
        "The value before `.$name` is `None`. $origin", "`.$name` 앞의 값이 `None`입니다. $origin",
        look=origin_of_none),
    ErrorRule(r"AttributeError: '(function|method|builtin_function_or_method)' object has no attribute '(?P<name>\w+)'",
        "What stands before `.$name` is a function that was not called. To get its result, put `()` after its name.",
        "`.$name` 앞에 있는 것은 호출하지 않은 함수입니다. 함수의 결과를 쓰려면 이름 뒤에 `()`를 붙이세요."),
    ErrorRule(_NO_ATTRIBUTE, "$type has no `.$name`. In Python, write `$right`.",
        "$type에는 `.$name` 기능이 없습니다. 파이썬에서는 이렇게 씁니다: `$right`",
        look=_instead),
    ErrorRule(_NO_ATTRIBUTE, "The value before `.$name` is $type, which has no such method. It works on $type_meant: check what the value really is.",
        "`.$name` 메서드는 $type_meant에 쓰는 것이고, 여기 있는 $type에는 없습니다. 점 앞의 값이 실제로 무엇인지 확인하세요.",
        look=_belongs_to),
    ErrorRule(_NO_ATTRIBUTE, "$type has no `.$name`. Did you mean `.$right`?",
        "$type에는 `.$name` 속성이 없습니다. 혹시 `.$right` 아닌가요?",
        look=_misspelt_attribute),
    ErrorRule(r"(AttributeError: '\w+' object has no attribute|TypeError: \w+\(\) takes no arguments)",
        "Line $number defines a method that Python does not call when an object is made. For that, its name must be `__init__`, with two underscores on each side.",
        "$number번째 줄의 메서드는 객체를 만들 때 호출되지 않습니다. 그때 호출되려면 이름이 앞뒤에 밑줄이 두 개씩 붙은 `__init__`이어야 합니다.",
        look=_misspelt_init),
    ErrorRule(_NO_ATTRIBUTE, "$type has no `.$name` here. Check the spelling. If the class is yours, define the method in it, or set `self.$name` in `__init__`.",
        "$type에 `.$name` 속성이 없습니다. 철자를 확인하세요. 직접 만든 클래스라면 메서드를 그 안에 정의하거나 `__init__`에서 `self.$name` 값을 넣으세요."),
    ErrorRule(r"AttributeError: type object '(?P<owner>\w+)' has no attribute '(?P<name>\w+)'",
        "The class `$owner` itself has no `.$name`. Check the spelling. If it belongs to an object, make one first with `$owner(...)`.",
        "`$owner` 클래스 자체에는 `.$name` 속성이 없습니다. 철자를 확인하세요. 객체에 속한 것이라면 먼저 `$owner(...)`처럼 객체를 만드세요."),
    ErrorRule(r"(?:AttributeError: module '[\w.]+' has no attribute|ImportError: cannot import name) '(?P<name>\w+)'(?!.*circular)",
        "The module has nothing named `$name` here. Check the spelling and the capitals.",
        "모듈에 `$name` 이름이 없습니다. 철자와 대소문자를 확인하세요."),
    ErrorRule(r"(?:Attribute|Import)Error: .*circular import",
        "A file is used here before it has finished loading, most likely because files import each other. Import in one direction only, and pass values the other way as arguments.",
        "아직 다 불러오지 못한 파일을 여기서 쓰고 있습니다. 파일들이 서로를 import하기 때문일 가능성이 큽니다. 한 방향으로만 import하고, 반대쪽으로는 값을 인자로 넘기세요."),
    ErrorRule(r"ModuleNotFoundError: No module named '(?P<name>[\w.]+)\.py'",
        "An import names a module without `.py`. Write `$name` in place of `$name.py`.",
        "모듈을 import할 때는 이름에 `.py`를 붙이지 않습니다. `$name.py` 대신 이렇게 쓰세요: `$name`",
        kind="import"),
    ErrorRule(r"ModuleNotFoundError: No module named '(?P<name>[\w.]+)'",
        "There is no module `$name` here. Check the spelling, or remove the import. You can use the standard library, except for parts that need a screen or an operating system.",
        "여기에는 `$name` 모듈이 없습니다. 철자를 확인하거나 import 줄을 지우세요. 화면이나 운영체제가 필요한 부분을 뺀 표준 라이브러리를 쓸 수 있습니다.",
        kind="import"),
)  # fmt: skip
