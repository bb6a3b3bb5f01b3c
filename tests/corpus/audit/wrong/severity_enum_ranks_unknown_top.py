import csv
from collections import Counter, defaultdict
from enum import IntEnum
from io import StringIO

Rank = IntEnum("Rank", ["fail", "pass", "unknown"])


def audit(tasks, text):
    clean = {t for t in tasks if isinstance(t, str) and t.strip() == t} - {""}
    records = csv.reader(StringIO(text))
    if not (0 < len(clean) == len(tasks)) or next(records, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("cannot start")
    log = defaultdict(list)
    for task, number, verdict, ref in filter(None, records):
        rank = Rank.__members__.get(verdict)
        if rank is None or task not in clean or not (ref.strip() or rank is Rank.unknown):
            raise ValueError(f"line {records.line_num}")
        log[task].append((int(number), rank))
    for entries in log.values():
        for want, (number, rank) in enumerate(sorted(entries), 1):
            if number != want or (rank.name == "pass" and want != len(entries)):
                raise ValueError(entries)
    top = [max((rank for _, rank in log[t]), default=Rank.unknown) for t in tasks]
    return (
        Counter("no_pass" if r is Rank.fail else r.name for r in top),
        Counter(rank.name for entries in log.values() for _, rank in entries),
    )
