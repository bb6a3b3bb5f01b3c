"""The JSON files in `cases/`: one field to a line, so that diffs stay small."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..model.exercise import Case, Tier
from ..model.snippet import call_snippet
from .fields import FORMAT, Fields

DEFAULT_CONCEPT = "general"
_WIDTH = 100


def case_path(tier: Tier) -> str:
    return f"cases/{tier}.json"


def read_case_json(
    file: Fields, tier: Tier, function: str, parameters: Sequence[str], concepts: Sequence[str]
) -> Iterator[Case]:
    """Problems go to `file`. With `concepts`, a case must name one of them."""
    file.only("format", "cases")
    for fields in file.each("cases", "name"):
        fields.only("name", "concept", "args", "expected", "raises")
        name = fields.get("name", "", required=True)
        concept = fields.choice("concept", concepts, required=bool(concepts)) or DEFAULT_CONCEPT
        fields.get("raises", "")
        args: dict[str, Any] = fields.get("args", {})
        if set(args) == set(parameters):
            snippet = call_snippet(function, {key: args[key] for key in parameters})
            yield Case(name, tier, concept, snippet, stated_results(fields.table))
        else:
            wanted = ", ".join(parameters)
            fields.complain(
                f"`args` must hold exactly the function's parameters: {wanted}.",
                f"`args`에는 함수의 매개변수만 빠짐없이 넣으세요: {wanted}.",
            )


def stated_results(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: entry[key] for key in ("expected", "raises") if key in entry}


def case_entry(case: Case) -> dict[str, Any]:
    given = {"code": case.snippet.code} if case.args is None else {"args": case.args}
    return {"name": case.name, "concept": case.concept, **given, **case.authors_results}


def write_cases(cases: Sequence[Case]) -> str:
    return layout({"format": FORMAT, "cases": [case_entry(case) for case in cases]}) + "\n"


def case_download(exercise_id: str, case: Case) -> dict[str, str]:
    """One case as a file that `fencepost case add` takes, named so that git ignores it."""
    document = {"format": FORMAT, "exercise": exercise_id, "tier": case.tier, **case_entry(case)}
    slug = "-".join(re.findall(r"\w+", case.name))[:40]
    return {"filename": f"{exercise_id}-{slug}.case.json", "text": layout(document) + "\n"}


def layout(value: Any, indent: str = "") -> str:
    """JSON that keeps a value on one line wherever it fits."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent + flat) <= _WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        items = [layout(item, inner) for item in value]
    else:
        items = [f"{layout(key)}: {layout(item, inner)}" for key, item in value.items()]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{flat[-1]}"
