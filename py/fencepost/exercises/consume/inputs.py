from fencepost.intake.shapes import Integer, Record, String, Table
from fencepost.text import Text

from .reference import RESOURCES

COSTS = {name: Integer(minimum=0) for name in RESOURCES}
LIMITS = {
    name: Integer(minimum=0, label=Text(f"Limit on {name}", f"{name} 한도")) for name in RESOURCES
}

PARAMETERS = {
    "events": Table({**COSTS, "failure": String()}),
    "limits": Record(LIMITS, label=Text("Limits", "한도")),
}

MAX_GRADED_EVENTS = 200


def ungradable(events: list[object], limits: object) -> Text | None:
    if len(events) <= MAX_GRADED_EVENTS:
        return None
    return Text(
        f"A case may hold at most {MAX_GRADED_EVENTS} events, as the lesson promises. Shorten it.",
        f"수업에서 약속한 대로 케이스의 이벤트는 {MAX_GRADED_EVENTS}개까지입니다. 줄이세요.",
    )
