import re
from collections import Counter

CELL = re.compile(r'(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r\n|\n|\r|\Z)')
LETTER = {"pass": "p", "fail": "f", "unknown": "u"}


def records(text):
    row = []
    for m in CELL.finditer(text):
        quoted, plain, end = m.groups()
        if not row and plain == "" and end != ",":
            continue
        row.append(plain if quoted is None else quoted.replace('""', '"'))
        if end != ",":
            yield tuple(row)
            row = []


def audit(tasks, text):
    good = {t for t in tasks if isinstance(t, str) and re.fullmatch(r"\S(.*\S)?", t, re.S)}
    if not 0 < len(good) == len(tasks):
        raise ValueError("tasks")
    header, *rows = records(text)
    if header != ("task_id", "attempt_no", "verdict", "evidence_ref"):
        raise ValueError("header")
    for task, _, verdict, ref in rows:
        if task not in good or verdict not in LETTER or (verdict != "unknown" and not re.search(r"\S", ref)):
            raise ValueError("row")
    result = Counter()
    for task in good:
        mine = sorted((int(r[1]), LETTER[r[2]]) for r in rows if r[0] == task)
        word = "".join(c for _, c in mine)
        m = re.fullmatch("(?P<no_pass>f+)|(?P<unknown>[fu]*)|(?P<pass>[fu]*p)", word)
        if not m or any(n != i for i, (n, _) in enumerate(mine, 1)):
            raise ValueError("history")
        result[m.lastgroup] += 1
    return result, Counter(r[2] for r in rows)
