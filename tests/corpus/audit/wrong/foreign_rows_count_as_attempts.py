import csv
import io
from collections import defaultdict


def audit(tasks, text):
    if not tasks:
        raise ValueError("작업 없음")
    for i in range(len(tasks)):
        t = tasks[i]
        if not isinstance(t, str) or t == "" or t != t.strip() or tasks.index(t) != i:
            raise ValueError("작업 이름")
    rows = csv.reader(io.StringIO(text))
    if next(rows, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("헤더")
    grouped = defaultdict(list)
    n_attempts, n_tasks = defaultdict(int), defaultdict(int)
    for row in rows:
        if len(row) == 0:
            continue
        if len(row) != 4 or row[2] not in ("pass", "fail", "unknown"):
            raise ValueError("행")
        if row[2] != "unknown" and not row[3].strip():
            raise ValueError("근거")
        grouped[row[0]].append({"no": int(row[1]), "v": row[2]})
        n_attempts[row[2]] += 1
    # 분모는 작업 목록!
    for t in tasks:
        result = "no_pass" if grouped[t] else "unknown"
        for i, a in enumerate(sorted(grouped[t], key=lambda a: a["no"])):
            if a["no"] != i + 1 or result == "pass":
                raise ValueError("순서")
            result = result if a["v"] == "fail" else a["v"]
        n_tasks[result] += 1
    return dict(n_tasks), dict(n_attempts)
