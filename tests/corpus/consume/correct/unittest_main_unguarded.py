from __future__ import annotations
import unittest
from collections import OrderedDict, namedtuple
from dataclasses import dataclass, field
Result = namedtuple('Result', 'reason accepted used')

@dataclass
class State:
    used: OrderedDict = field(default_factory=lambda: OrderedDict(calls=0, tokens=0, seconds=0))
    ids: list[str] = field(default_factory=list)

def consume(events, limits) -> Result:
    s = State()
    for e in events:
        for k, v in s.used.items():
            if v + e[k] > limits[k]:
                return Result(k, len(s.ids), s.used)
        s.used = OrderedDict((k, v + e[k]) for k, v in s.used.items())
        s.ids.append(e['failure'])
        if e['failure'] and s.ids[-3:] == [e['failure']] * 3:
            return Result('repeat', len(s.ids), s.used)
    return Result('ready', len(s.ids), s.used)

class Check(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(consume([], dict(calls=0, tokens=0, seconds=0)).reason, 'ready')

unittest.main()
