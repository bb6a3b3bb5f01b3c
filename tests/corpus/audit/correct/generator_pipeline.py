import csv
import heapq
import io
import itertools as it
from collections import Counter
from operator import itemgetter


def cells(text):
    rows = csv.reader(io.StringIO(text, newline=""))
    if next(rows, None) != "task_id attempt_no verdict evidence_ref".split():
        raise ValueError("header")
    yield from (row for row in rows if row)


def checked(rows, tasks):
    for task, number, verdict, evidence in rows:
        allowed = ("pass", "fail", "unknown") if evidence.strip() else ("unknown",)
        if task not in tasks or verdict not in allowed:
            raise ValueError((task, number))
        yield task, int(number), verdict


def in_order(rows):
    heap = list(rows)
    heapq.heapify(heap)
    while heap:
        yield heapq.heappop(heap)


def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or t.strip() != t or not t for t in tasks):
        raise ValueError("tasks")
    tasks.sort()
    if any(a == b for a, b in it.pairwise(tasks)):
        raise ValueError("duplicate task")
    per_task, per_attempt = Counter(unknown=len(tasks)), Counter()
    for task, group in it.groupby(in_order(checked(cells(text), tasks)), itemgetter(0)):
        here = Counter()
        for before, after in it.pairwise(it.chain([(task, 0, None)], group)):
            if after[1] - before[1] != 1 or before[2] == "pass":
                raise ValueError(after)
            here[after[2]] += 1
        per_attempt += here
        if here["pass"] or not here["unknown"]:
            per_task["unknown"] -= 1
            per_task["pass" if here["pass"] else "no_pass"] += 1
    return per_task, per_attempt
