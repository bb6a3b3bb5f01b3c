import json, sys

def table(text):
    rows, row, cell, inside, touched, prev = [], [], '', False, False, ''
    for ch in text + '\n':
        if ch == '"':
            if not inside and prev == '"':
                cell += '"'
            inside, touched = not inside, True
        elif inside or ch not in ',\r\n':
            cell, touched = cell + ch, True
        elif ch == ',':
            row, cell, touched = row + [cell], '', True
        elif touched:
            rows.append(row + [cell])
            row, cell, touched = [], '', False
        prev = ch
    return rows

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError('tasks')
    rows = table(text)
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    bits = {t: {'pass': 0, 'fail': 0, 'unknown': 0} for t in tasks}
    tc, ac = {}, {}
    for t, n, v, e in rows:
        if v not in bits.get(t, ()) or not 1 <= int(n) <= len(rows) or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
        bit = 1 << int(n) - 1
        if sum(bits[t].values()) & bit:
            raise ValueError('duplicate')
        bits[t][v] |= bit
        ac[v] = ac.get(v, 0) + 1
    for b in bits.values():
        every = sum(b.values())
        if every & every + 1 or b['pass'] not in (0, (every + 1) // 2):
            raise ValueError('sequence')
        k = 'pass' if b['pass'] else 'unknown' if b['unknown'] or not every else 'no_pass'
        tc[k] = tc.get(k, 0) + 1
    return tc, ac

try:
    job = json.loads(''.join(iter(sys.stdin.readline, '')))
    print(audit(job['tasks'], job['text']))
except (ValueError, KeyError, TypeError):
    print('usage: send {"tasks": [...], "text": "..."} on standard input')
