from fencepost.intake.shapes import Anything, Choice, CsvText, Integer, ListOf, String
from fencepost.text import Text

from .reference import HEADER, VERDICTS

TASK_HEADERS = [HEADER[0], "task_ids", "task", "tasks", "id", "작업", "작업 ID", "작업 목록"]

# Loose on purpose: whether a task or a row is acceptable is for the reference to say.
PARAMETERS = {
    "tasks": ListOf(Anything(), headers=TASK_HEADERS, label=Text("Task list", "작업 목록")),
    "text": CsvText(
        dict(zip(HEADER, [String(), Integer(), Choice(VERDICTS), String()], strict=True))
    ),
}
