import csv
import io

def audit(tasks, text):
    마지막 = {}
    for t in tasks:
        if not isinstance(t, str) or not t or t != t.strip() or t in 마지막:
            raise ValueError("작업")
        마지막[t] = (0, "unknown")
    줄 = list(csv.reader(io.StringIO(text)))
    if not 마지막 or not 줄 or 줄[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("입력")
    횟수 = {"pass": 0, "fail": 0, "unknown": 0}
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, 줄[1:])):
        if t not in 마지막 or v not in 횟수 or (v != "unknown" and not e.strip()):
            raise ValueError("행")
        if n <= 마지막[t][0] or 마지막[t][1] == "pass":
            raise ValueError("번호")
        마지막[t] = (n, v)
        횟수[v] += 1
    끝 = [v for _, v in 마지막.values()]
    return {"pass": 끝.count("pass"), "no_pass": 끝.count("fail"), "unknown": 끝.count("unknown")}, 횟수
