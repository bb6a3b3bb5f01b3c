"""What feedback says and shows of the files that a case writes."""

from __future__ import annotations

from collections.abc import Mapping

from ..blocks import Detail
from ..judge.display import cut
from ..judge.trial import Trial
from ..model.observation import WrittenFile
from ..text import Text

MAX_FILES = 10
MAX_SHOWN = 4_000


def written_parts(written: Mapping[str, WrittenFile]) -> list[Detail]:
    files = [(path, file) for path, file in sorted(written.items()) if file.exists][:MAX_FILES]
    return [
        Detail(Text(f"Written: {path}", f"기록한 파일: {path}"), cut(file.text, MAX_SHOWN))
        for path, file in files
    ]


def miswritten(trial: Trial) -> Text:
    """For a trial that failed on a file. It follows the words that name the input."""
    name = f"`{cut(trial.file, 120)}`"
    wanted, got = trial.probe.written.get(trial.file), trial.outcome.written.get(trial.file)
    if wanted is None:
        return Text(
            f"your code changes {name}; it should stay as it is given.",
            f"{name} 파일을 바꿨습니다. 이 파일은 주어진 그대로 두어야 합니다.",
        )
    if not wanted.exists:
        return Text(
            f"{name} is still there; it should be removed.",
            f"{name} 파일이 남아 있습니다. 지워야 합니다.",
        )
    if got is None and wanted.was_given:
        return Text(
            f"your code does not change {name}; it should.",
            f"{name} 파일을 바꿔야 하는데 그대로입니다.",
        )
    if got is None or not got.exists:
        return Text(
            f"there is no file {name}; your code should write it.",
            f"{name} 파일을 만들어야 하는데 없습니다.",
        )
    if not (wrong := trial.probe.rules.output.first_wrong_line(trial.expected, trial.actual)):
        shown = len(trial.actual.lines)
        return Text(
            f"{name} differs somewhere after its first {shown} lines.",
            f"{name} 파일이 처음 {shown}줄 뒤의 어딘가에서 다릅니다.",
        )
    return wrong_line(*wrong, of=Text(name, f"{name} 파일"))


def wrong_line(number: int, wanted: str | None, got: str | None, *, of: Text) -> Text:
    right, yours = (f"`{cut(line, 120)}`" if line else None for line in (wanted, got))
    did = Text(
        f"line {number} of {of.en} is {yours or ('missing' if got is None else 'empty')}",
        f"{of.ko}의 {number}번째 줄이 "
        + (f"{yours}입니다" if yours else "없습니다" if got is None else "빈 줄입니다"),
    )
    if wanted is None:
        should = Text("there should be no such line", "이 줄은 없어야 합니다")
    else:
        should = Text(f"it should be {right or 'empty'}", f"올바른 줄은 {right or '빈 줄'}입니다")
    return Text(f"{did.en}; {should.en}.", f"{did.ko}. {should.ko}.")
