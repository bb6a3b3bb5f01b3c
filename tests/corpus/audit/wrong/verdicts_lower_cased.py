import csv
import io
from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Entry:
    task: str
    no: int
    verdict: str

    @classmethod
    def parse(cls, cells):
        task, no, verdict, ref = cells
        verdict = verdict.lower()
        if verdict == "unknown" or (verdict in ("pass", "fail") and ref.strip()):
            return cls(task, int(no), verdict)
        raise ValueError(cells)


def audit(tasks, text):
    result = {t: "unknown" for t in tasks if isinstance(t, str) and t and t == t.strip()}
    names, *body = csv.reader(io.StringIO(text))
    if not result or len(result) != len(tasks) or names != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("setup")
    entries = sorted(Entry.parse(c) for c in body if c)
    for prev, e in zip([None] + entries, entries):
        expected = prev.no + 1 if prev and prev.task == e.task else 1
        if e.task not in result or e.no != expected or result[e.task] == "pass":
            raise ValueError(e)
        if e.no == 1 or e.verdict != "fail":
            result[e.task] = {"fail": "no_pass"}.get(e.verdict, e.verdict)
    return Counter(result.values()), Counter(e.verdict for e in entries)
