import csv
import io


class Auditor:
    def __init__(self, tasks):
        if not tasks:
            raise ValueError("no tasks")
        self.slots = {}
        self.attempts = {"pass": 0, "fail": 0, "unknown": 0}
        for t in tasks:
            if not isinstance(t, str) or t in self.slots or not t or t.strip() != t:
                raise ValueError("bad task")
            self.slots[t] = {}

    def feed(self, cells):
        task, number, verdict, ref = cells
        if task not in self.slots or verdict not in self.attempts:
            raise ValueError("bad row")
        if verdict in ("pass", "fail") and not ref.strip():
            raise ValueError("no evidence")
        self.slots[task][int(number)] = verdict
        self.attempts[verdict] += 1

    def tasks(self):
        out = {"pass": 0, "no_pass": 0, "unknown": 0}
        for slot in self.slots.values():
            if set(slot) != set(range(1, len(slot) + 1)):
                raise ValueError("gap")
            state = "no_pass" if slot else "unknown"
            for n in sorted(slot):
                if state == "pass":
                    raise ValueError("already passed")
                if slot[n] != "fail":
                    state = slot[n]
            out[state] += 1
        return out


def audit(tasks, text):
    a = Auditor(tasks)
    lines = csv.reader(io.StringIO(text))
    if next(lines, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    for cells in lines:
        if cells:
            a.feed(cells)
    return a.tasks(), a.attempts
