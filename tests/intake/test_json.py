import json

import pytest

from fencepost.intake.json_text import parse
from fencepost.intake.limits import MAX_ROWS
from fencepost.intake.read import read
from fencepost.intake.stored import check_args
from fencepost.problems import InputError

LIMITS = '"limits": {"calls": 1, "tokens": 2, "seconds": 3}'


def with_tokens(value):
    event = f'{{"calls": 1, "tokens": {value}, "seconds": 2, "failure": ""}}'
    return f'{{{LIMITS},\n"events": [{event}]}}'


@pytest.mark.parametrize(
    ("written", "value"),
    [("4.0", 4), ("1e3", 1000), ("9007199254740993.0", 2**53 + 1), ("12.5e1", 125), ("-0.0", 0)],
)
def test_a_whole_number_is_an_exact_integer(consume, written, value):
    tokens = read(consume, with_tokens(written), {}).args["events"][0]["tokens"]
    assert (type(tokens), tokens) == (int, value)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("-1", "negative"),
        ("4.0000000000000000001", "not a whole number"),
        ("1e-999999", "not a whole number"),
        ("true", "boolean"),
        ("null", "null"),
        ('"4"', "no quotes"),
        ("NaN", "NaN"),
        ("1e999999999", "exponent"),
        ('4, "tokens": 5', "twice"),
    ],
)
def test_a_bad_value_is_refused_at_its_path(consume, refusal, written, cause):
    [message] = refusal(consume, with_tokens(written), {})
    assert message.startswith("events[0].tokens: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ('{"events": [],\n}', "line ", "Remove the comma"),
        ('{\r"events": ["a" "b"]}', "line 2", "missing or extra comma"),
        ('{\n"events”: [], "limits": {}}', "line 2", "Curly"),
        ('// mine\n{"events": []}', "line 1", "comment"),
        ('\n "events": [],\n "limits": {}\n}', "line 2", "opening brace"),
        ("'limits': {'calls': 1}, 'events': []}", "line 1", "opening brace"),
        ('{"events": [', "line 1", "ends too early"),
        ('{"a": "C:\\work"}', "line 1", "backslash"),
        ('{"calls": 1}\n{"calls": 1}', "line 2", "one list"),
        ('{\n\xa0"events": []}', "line 2", "special space"),
    ],
)
def test_a_syntax_error_names_its_line_and_its_fix(consume, refusal, text, place, advice):
    [message] = refusal(consume, text, {})
    assert message.startswith(place)
    assert advice in message


def test_curly_quotes_are_named_but_are_welcome_inside_strings(consume, refusal):
    messages = refusal(consume, '{\n"note": "“fine”",\n“limits”: {}}', {})
    assert [(message[:6], "Curly" in message) for message in messages] == [("line 3", True)]


def test_keys_keep_their_order_and_ids_their_spaces(consume):
    event = {"failure": " a ", "seconds": 1, "calls": 2, "tokens": 3}
    args = {"events": [event], "limits": {"tokens": 1, "seconds": 2, "calls": 3}}
    assert json.dumps(read(consume, json.dumps(args), {}).args) == json.dumps(args)


def test_tasks_and_text_pass_untouched(audit):
    args = {"tasks": [7, None, ["x"], " A", 1.5], "text": "\ufeffTask ID;x\r\nA,PASS"}
    assert read(audit, json.dumps(args), {"tasks": "B"}).args == args


def test_a_list_of_events_takes_its_limits_from_beside_it(consume, limits, refusal):
    assert read(consume, "[]", limits).args["limits"]["tokens"] == 5000
    assert "--limits calls=N" in refusal(consume, "[]", {}, command_line=True)[0]


def test_json_wins_over_old_fields_but_not_over_an_option(consume):
    options = {"limits.tokens": "7"}
    assert read(consume, with_tokens(4), options).args["limits"]["tokens"] == 2
    typed = read(consume, with_tokens(4), options, command_line=True)
    assert typed.args["limits"] == {"calls": 1, "tokens": 7, "seconds": 3}
    assert "--limits" in typed.notes[0].en


def test_old_fields_do_not_hide_a_misspelt_parameter(consume, limits, refusal):
    assert '"limit"' in refusal(consume, '{"events": [], "limit": {}}', limits)[0]


def test_nesting_is_limited_but_brackets_in_strings_do_not_count():
    assert parse(json.dumps(["\\", '"' + "[" * 500, ""])) == ["\\", '"' + "[" * 500, ""]
    assert parse("[" * 64 + "]" * 64)
    for deep in ("[" * 65 + "]" * 65, '{"a":' * 100_000):
        with pytest.raises(InputError, match="64 levels"):
            parse(deep)


@pytest.mark.parametrize("text", ['{"a": [NaN]}', '{"a": [1e999]}', '{"a": [{"b": 1, "b": 1}]}'])
def test_parse_refuses_what_json_loads_lets_through(text):
    with pytest.raises(InputError, match=r"a\[0\]"):
        parse(text)


def test_a_stored_case_gets_no_leniency(consume):
    assert check_args(consume, parse(with_tokens(4))) == []
    for value, place in [("4.0", "events[0].tokens"), ('4, "note": 1', "events[0].note")]:
        [problem] = check_args(consume, parse(with_tokens(value)))
        assert problem.place.en == place


def test_a_path_knows_its_line(consume):
    event = {"calls": 1, "tokens": 2, "seconds": 3, "failure": '"}, ['}
    events = [event, event | {"tokens": -1}, {"calls": 1, "tokens": 2, "seconds": 3}]
    text = json.dumps(
        {"limits": {"calls": 1, "tokens": 1, "seconds": 1}, "events": events}, indent=1
    )
    with pytest.raises(InputError) as raised:
        read(consume, text, {})
    places = [problem.place for problem in raised.value.problems]
    assert [text.split("\n")[at.line - 1][at.column - 1 :] for at in places] == ["-1,", "{"]
    assert [at.line for at in places] == [16, 20]


def test_a_list_past_the_limit_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="1,048,576"):
        parse("[" + "{}," * MAX_ROWS + "this would be a syntax error")
    assert len(parse(json.dumps(["," * MAX_ROWS, 1]))) == 2
