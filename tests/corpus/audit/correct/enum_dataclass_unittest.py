from __future__ import annotations
import csv, enum, io, unittest
from collections import Counter
from dataclasses import dataclass, field
from types import MappingProxyType
Verdict = enum.Enum('Verdict', {'PASS': 'pass', 'FAIL': 'fail', 'UNKNOWN': 'unknown'})

@dataclass(order=True, frozen=True, slots=True)
class Row:
    task: str
    no: int
    verdict: Verdict = field(compare=False)
    ref: str

def audit(tasks: list[str], text: str):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text, newline=''))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = sorted(Row(t, int(n), Verdict(v), e) for t, n, v, e in filter(None, rd))
    state, tries = {}, Counter()
    for r in rows:
        tries[r.task] += 1
        if r.task not in tasks or r.no != tries[r.task] or state.get(r.task) == 'pass':
            raise ValueError(r)
        if r.verdict is not Verdict.UNKNOWN and not r.ref.strip():
            raise ValueError(r)
        state[r.task] = state.get(r.task, 'no_pass') if r.verdict is Verdict.FAIL else r.verdict.value
    return (MappingProxyType(Counter(state.get(t, 'unknown') for t in tasks)),
            MappingProxyType(Counter(r.verdict.value for r in rows)))

class Check(unittest.TestCase):
    def test_empty(self):
        self.assertRaises(ValueError, audit, [], '')

unittest.main()
