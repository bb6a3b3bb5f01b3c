import csv
import io
from collections import Counter

def audit(tasks, text):
    상태, 다음번호 = {}, {}
    for t in tasks:
        if not isinstance(t, str) or t in 상태 or t.strip() != t or len(t) == 0:
            raise ValueError("작업 ID")
        상태[t] = "no_pass"
        다음번호[t] = 1
    r = csv.reader(io.StringIO(text))
    if not 상태 or next(r, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("입력")
    시도 = Counter()
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, r)):
        print(t, n, v)
        if 다음번호.get(t) != n or 상태[t] == "pass":
            raise ValueError("번호")
        if v not in ["pass", "fail", "unknown"] or (v in ["pass", "fail"] and not e.strip()):
            raise ValueError("판정")
        다음번호[t] += 1
        시도[v] += 1
        if v != "fail":
            상태[t] = v
    return Counter(상태.values()), 시도
