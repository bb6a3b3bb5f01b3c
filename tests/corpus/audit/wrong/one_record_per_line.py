import csv

def audit(tasks, text):
    records = [next(csv.reader([line])) for line in text.replace("\r\n", "\n").split("\n") if line]
    if records[:1] != [["task_id", "attempt_no", "verdict", "evidence_ref"]] or not tasks:
        raise ValueError("nothing to audit")
    del records[0]
    a = {"pass": 0, "fail": 0, "unknown": 0}
    b = {"pass": 0, "no_pass": 0, "unknown": 0}
    for name, _, verdict, proof in records:
        if name not in tasks or verdict not in a or (verdict != "unknown" and not proof.strip()):
            raise ValueError("record")
        a[verdict] += 1
    for name in tasks:
        if not isinstance(name, str) or not name or name != name.strip() or tasks.count(name) > 1:
            raise ValueError("task")
        pairs = sorted((int(r[1]), r[2]) for r in records if r[0] == name)
        said = [v for _, v in pairs]
        if [n for n, _ in pairs] != list(range(1, len(pairs) + 1)) or "pass" in said[:-1]:
            raise ValueError("attempts")
        b["pass" if "pass" in said else "no_pass" if said and "unknown" not in said else "unknown"] += 1
    return b, a
