"""Asks an exercise what there is to show about an input."""

from __future__ import annotations

import builtins
import json
from collections.abc import Sequence
from copy import deepcopy

from ..blocks import Block, Line, Note, View
from ..model.exercise import Exercise
from ..model.snippet import Args, Snippet
from ..model.values import as_json
from ..problems import InputError, Problem
from ..text import Text


def can_show(exercise: Exercise, snippet: Snippet) -> bool:
    """Python that was pasted, and a reference that needs its folder, must go to a runner instead."""
    return snippet.args is not None and ("views" in exercise.sources or not exercise.uses_folder)


def show(exercise: Exercise, args: Args, places: Sequence[Text] | None = None) -> View:
    view = exercise.code.hook("views", "view")
    if view is None:
        return _plain_view(exercise, args)
    shown = view(args, places)
    if not isinstance(shown, View):
        raise exercise.code.fault("views", TypeError("view() must return a View"))
    return shown


def _plain_view(exercise: Exercise, args: Args) -> View:
    """The reference's result, and the steps if the exercise has them."""
    steps = exercise.code.hook("views", "steps")
    function = exercise.code.find("reference", exercise.function)
    answers = tuple(getattr(builtins, name) for name in exercise.raises)
    try:
        result = function(*deepcopy(args).values())
    except answers as error:
        said = Text.same(f"{type(error).__name__}: {error}")
        title = Text("The reference refuses this input", "기준 풀이가 이 입력을 거부합니다")
        return View([Note(title, said, "bad")], problems=[Problem(title, said)])
    except Exception as error:
        what = f"{type(error).__name__}: {error}"
        raise InputError.of(
            f"The reference cannot work on this data ({what}). Compare the data with an example.",
            f"기준 풀이가 이 데이터를 처리하지 못합니다({what}). 데이터를 예제와 비교해 보세요.",
        ) from error
    line = exercise.code.hook("reference", "line")
    blocks: list[Block] = [Line(line(result) if line else repr(result))]
    if steps:
        blocks.append(steps(**deepcopy(args)))
    return View(blocks, json.loads(json.dumps(as_json(result), default=repr)))
