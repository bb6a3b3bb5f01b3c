def parse(text):
    rows, row, cell = [], [], ""
    quoted = started = False
    i = 0
    text += "\n"
    while i < len(text):
        ch = text[i]
        if quoted:
            if ch != '"':
                cell += ch
            elif text[i + 1] == '"':
                cell += '"'
                i += 1
            else:
                quoted = False
        elif ch in "\r\n":
            if started:
                rows.append(row + [cell])
            row, cell, started = [], "", False
        else:
            started = True
            if ch == '"' and cell == "":
                quoted = True
            elif ch == ",":
                row.append(cell)
                cell = ""
            else:
                cell += ch
        i += 1
    return rows


def need(ok):
    if not ok:
        raise ValueError()


def audit(tasks, text):
    need(tasks and all(isinstance(t, str) and t and t == t.strip() for t in tasks))
    need(len(set(tasks)) == len(tasks))
    rows = parse(text)
    need(rows[:1] == [["task_id", "attempt_no", "verdict", "evidence_ref"]])
    table = {}
    for task, no, verdict, ref in rows[1:]:
        need(task in tasks and verdict in ("pass", "fail", "unknown"))
        need(no.isdigit() and (task, int(no)) not in table)
        need(ref.strip() or verdict == "unknown")
        table[task, int(no)] = verdict
    by_task, by_attempt = {}, {}
    for task in tasks:
        n, state = 1, "unknown"
        while state != "pass" and (task, n) in table:
            verdict = table.pop((task, n))
            by_attempt[verdict] = by_attempt.get(verdict, 0) + 1
            if verdict != "fail":
                state = verdict
            elif n == 1:
                state = "no_pass"
            n += 1
        by_task[state] = by_task.get(state, 0) + 1
    need(not table)  # leftovers are gaps, zeros or retries after a pass
    return [by_task, by_attempt]
