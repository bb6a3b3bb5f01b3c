import csv
import functools
import io
from collections import Counter, namedtuple

Report = namedtuple("Report", "task_counts attempt_counts")
Row = namedtuple("Row", "task_id attempt_no verdict evidence_ref")


def only_value_errors(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        try:
            return fn(*args, **kwargs)
        except Exception as e:
            raise ValueError(repr(e)) from None
    return wrapper


@only_value_errors
def audit(tasks, text):
    assert tasks and all(t and t == str.strip(t) for t in tasks)
    tries = {t: [] for t in tasks}
    assert len(tries) == len(tasks)
    it = csv.reader(io.StringIO(text), strict=True)
    assert tuple(next(it)) == Row._fields
    report = Report(Counter(), Counter())
    for r in sorted(map(Row._make, filter(len, it)), key=lambda r: int(r.attempt_no)):
        assert r.verdict == "unknown" or (r.verdict in ("pass", "fail") and r.evidence_ref.strip())
        assert "pass" not in tries[r.task_id]
        tries[r.task_id].append(r.verdict)
        assert len(tries[r.task_id]) == int(r.attempt_no)
        report.attempt_counts[r.verdict] += 1
    for verdicts in tries.values():
        best = max(verdicts, key=["fail", "unknown", "pass"].index, default="unknown")
        report.task_counts[best.replace("fail", "no_pass")] += 1
    return report
