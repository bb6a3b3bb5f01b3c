from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, islice
from operator import itemgetter
from typing import Any

from fencepost.blocks import Cell, Chart, Lazy, Line, Note, Row, Series, Table, Tone, View, visible
from fencepost.text import Text

from .reference import RESOURCES, Amounts, Events, Step, consume, line
from .reference import steps as run

COLUMNS: list[Cell] = [
    Text("Event", "이벤트"),
    Text("Outcome", "처리"),
    Text("Cost", "비용"),
    Text("Used", "누적 사용량"),
    "failure",
    Text("Streak", "연속 실패"),
]
FROM = Text("From", "위치")
TITLE = Text(f"Steps (amounts are {'/'.join(RESOURCES)})", f"처리 과정 ({'/'.join(RESOURCES)} 순)")
BY_DECISION = Text(
    "Raise a limit by a decision, never automatically.",
    "한도는 사람이 결정한 뒤에 올리고, 자동으로 올리지 마세요.",
)
NEXT = {
    "ready": Text(
        "This does not mean that the work is done: check the result itself.",
        "일을 마쳤다는 뜻은 아닙니다. 결과는 따로 확인하세요.",
    ),
    "repeat": Text(
        "Hand the input, the expected result and the actual result to a person.",
        "입력, 기대한 결과, 실제 결과를 정리해 사람에게 넘기세요.",
    ),
    "calls": Text(
        "Find out which calls were needed and which were retries.",
        "꼭 필요한 호출과 재시도를 가려 보세요.",
    ),
    "tokens": Text(
        "Review the context you send and the tokens you reserve for each call.",
        "모델에 보내는 컨텍스트와 호출마다 예약하는 토큰 양을 다시 살피세요.",
    ),
    "seconds": Text(
        "Narrow the checks, or wire up a real time limit.",
        "검사 범위를 좁히거나 실제 시간 제한을 거세요.",
    ),
}


def steps(events: Events, limits: Amounts) -> Table:
    table = steps_table(events, list(run(events, limits)), None)
    return replace(table, rows=list(table.rows))


def view(args: dict[str, Any], places: Sequence[Text] | None) -> View:
    events, limits = args["events"], args["limits"]
    result = reason, accepted, used = consume(events, limits)
    taken = lazy_steps(events, limits)
    last = taken[-1] if taken else Step(None, 0, used, 0)
    blocks = (
        Line(line(result)),
        advice(events, limits, len(taken), last, places),
        chart(events, limits, len(taken), last),
        steps_table(events, taken, places),
    )
    return View(blocks, {"reason": reason, "accepted": accepted, "used": used})


def lazy_steps(events: Events, limits: Amounts) -> Sequence[Step]:
    """A long run's steps would not fit in memory, so all but the last are made again if shown."""
    [(count, last)] = deque(enumerate(run(events, limits), 1), maxlen=1) or [(0, None)]
    made: list[Step] = []
    rest = run(events, limits)

    def step(index: int) -> Step:
        if last and index == count - 1:
            return last
        made.extend(islice(rest, max(index + 1 - len(made), 0)))
        return made[index]

    return Lazy(count, step)


def steps_table(events: Events, taken: Sequence[Step], places: Sequence[Text] | None) -> Table:
    def row(index: int) -> Row:
        event = events[index]
        step = taken[index] if index < len(taken) else None
        words, tone = outcome(event, step)
        used, streak = (amounts(step.used), str(step.streak)) if step else ("", "")
        cells: list[Cell] = [str(index + 1), words, amounts(event), used]
        cells += [visible(event["failure"]), streak]
        return Row([*cells, places[index]] if places else cells, tone)

    return Table(TITLE, [*COLUMNS, FROM] if places else COLUMNS, Lazy(len(events), row))


def amounts(values: dict[str, Any]) -> str:
    return "/".join(str(values[name]) for name in RESOURCES)


def outcome(event: dict[str, Any], step: Step | None) -> tuple[Text, Tone]:
    if step is None:
        return Text("never reached", "도달하지 않음"), "muted"
    if step.stop in RESOURCES:
        return Text(f"rejected: {step.stop}", f"거부: {step.stop} 초과"), "bad"
    if step.stop:
        return Text("let in but failed: repeat", "허용했으나 실패: repeat"), "bad"
    if step.streak:
        return Text("let in but failed", "허용했으나 실패"), "warn"
    return Text("let in", "허용"), "good"


def advice(
    events: Events, limits: Amounts, number: int, last: Step, places: Sequence[Text] | None
) -> Note:
    stop = last.stop
    if stop is None:
        return Note(
            Text("No rule stopped the run", "멈춤 규칙에 걸리지 않았습니다"), NEXT["ready"], "good"
        )
    event, at = events[number - 1], Text(f"event {number}", f"{number}번 이벤트")
    if places:
        at = Text(f"{at.en} on {places[number - 1].en}", f"{places[number - 1].ko}의 {at.ko}")
    if stop not in RESOURCES:
        title = Text(f"Stopped after {at.en}", f"{at.ko} 직후에 멈췄습니다")
        failure = visible(event["failure"])
        why = Text(
            f"The same failure ({failure}) came {last.streak} times in a row.",
            f"같은 실패({failure})가 {last.streak}번 이어졌습니다.",
        )
        return Note(title, Text.join([why, NEXT[stop]]), "warn")
    title = Text(f"Stopped before {at.en}", f"{at.ko} 앞에서 멈췄습니다")
    total = f"{last.used[stop]} + {event[stop]} > {limits[stop]}"
    why = Text(
        f"It would have gone over the limit on {stop}: {total}.",
        f"실행하면 {stop} 한도를 넘습니다({total}).",
    )
    return Note(title, Text.join([why, NEXT[stop], BY_DECISION]), "warn")


def chart(events: Events, limits: Amounts, number: int, last: Step) -> Chart:
    def series(name: str) -> Series:
        totals = cache(lambda: [0, *accumulate(map(itemgetter(name), events))])
        values = Lazy(last.accepted + 1, lambda step: totals()[step])
        wanted = last.used[name] + (events[last.accepted][name] if last.stop in RESOURCES else 0)
        return Series(name, values, limits[name], wanted if wanted > limits[name] else None)

    title = Text("Use against each limit", "자원별 사용량과 한도")
    return Chart(title, [series(name) for name in RESOURCES], number if last.stop else None)
