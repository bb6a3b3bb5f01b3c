import csv
import io
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Task:
    attempts: dict = field(default_factory=dict)

    def add(self, number, verdict, evidence):
        if number < 1 or number in self.attempts:
            raise ValueError("attempt number")
        if verdict != "unknown" and (verdict not in ("pass", "fail") or not evidence.strip()):
            raise ValueError("verdict or evidence")
        self.attempts[number] = verdict

    def status(self):
        last = max(self.attempts, default=0)
        if last != len(self.attempts) or any(self.attempts[n] == "pass" for n in range(1, last)):
            raise ValueError("sequence")
        final = self.attempts.get(last, "unknown")
        return "no_pass" if final == "fail" else final


def audit(tasks, text):
    board = {name: Task() for name in tasks if isinstance(name, str) and name and name == name.strip()}
    if len(board) == 0 or len(board) != len(tasks):
        raise ValueError("task list")
    first, *others = csv.reader(io.StringIO(text))
    if first != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    for name, number, verdict, evidence in filter(None, others):
        if name not in board:
            raise ValueError(name)
        board[name].add(int(number), verdict, evidence)
    return Counter(t.status() for t in board.values()), Counter(v for t in board.values() for v in t.attempts.values())
