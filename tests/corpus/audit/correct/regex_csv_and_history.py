import re
from collections import Counter
CELL = re.compile(r'(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r\n|\n|\r|\Z)')

def parse(text):
    row = []
    for m in CELL.finditer(text):
        quoted, bare, end = m.groups()
        if not row and bare == '' and end != ',':
            continue
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        if end != ',':
            yield row
            row = []

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and re.fullmatch(r'\S(.*\S)?', t, re.S) and tasks.count(t) == 1 for t in tasks):
        raise ValueError('tasks')
    rows = list(parse(text))
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    story = dict.fromkeys(tasks, '')
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in rows):
        if t not in story or n != len(story[t]) + 1 or not re.fullmatch('pass|fail|unknown', v):
            raise ValueError(t)
        story[t] += v[0]
        if not re.fullmatch('[fu]*p?', story[t]) or (v != 'unknown' and not re.search(r'\S', e)):
            raise ValueError(t)
    return Counter('pass' if 'p' in s else 'no_pass' if re.fullmatch('f+', s) else 'unknown' for s in story.values()), Counter(r[2] for r in rows)
