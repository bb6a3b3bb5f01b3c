from collections import Counter


def split_csv(text):
    inside = False
    row = [""]
    for ch in text + "\n":
        if ch == '"':
            inside = not inside
        elif inside or ch not in ",\r\n":
            row[-1] += ch
        elif ch == ",":
            row.append("")
        elif row != [""]:
            yield row
            row = [""]


def audit(tasks, text):
    valid = [t for t in tasks if isinstance(t, str) and t and t.strip() == t]
    if not valid or len(set(valid)) != len(tasks):
        raise ValueError("tasks")
    top, *rows = split_csv(text)
    if top != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    state, count = dict.fromkeys(tasks, "unknown"), Counter()
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in rows):
        count[t] += 1
        if state.get(t, "pass") == "pass" or count[t] != n:
            raise ValueError("sequence")
        if v != "unknown" and (v not in ("pass", "fail") or not e.strip()):
            raise ValueError("verdict")
        if v != "fail":
            state[t] = v
        elif n == 1:
            state[t] = "no_pass"
    return Counter(state.values()), Counter(r[2] for r in rows)
