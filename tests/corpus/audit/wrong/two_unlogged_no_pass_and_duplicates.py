import csv
import io
from collections import Counter


def audit(tasks, text):
    grid = {t: {} for t in tasks if isinstance(t, str) and t and t == t.strip()}
    if not grid or len(grid) != len(tasks):
        raise ValueError("check the task list")
    reader = csv.reader(io.StringIO(text))
    if next(reader, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("check the header")
    for row in reader:
        match row:
            case [t, n, ("pass" | "fail" | "unknown") as v, e] if t in grid and (e.strip() or v == "unknown"):
                grid[t][int(n)] = v
            case [_, *_]:
                raise ValueError("check the row")
    totals, tries = Counter(), Counter()
    for cells in grid.values():
        for n, v in cells.items():
            if not 1 <= n <= len(cells) or (v == "pass" and n + 1 in cells):
                raise ValueError("check the numbers")
            tries[v] += 1
        totals[next((v for v in ("pass", "unknown") if v in cells.values()), "no_pass")] += 1
    return totals, tries
