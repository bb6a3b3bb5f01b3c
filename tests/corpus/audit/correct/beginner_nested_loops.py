import csv
import io

def audit(tasks, text):
    if len(tasks) == 0:
        raise ValueError("작업이 없음")
    for t in tasks:
        if type(t) != str:
            raise ValueError("문자열이 아님")
        if t == "" or t != t.strip():
            raise ValueError("이상한 ID")
        if tasks.count(t) > 1:
            raise ValueError("중복")
    lines = list(csv.reader(io.StringIO(text)))
    if len(lines) == 0 or lines[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("헤더")
    rows = []
    for line in lines[1:]:
        if line == []:
            continue
        if len(line) != 4:
            raise ValueError("칸 수")
        if line[0] not in tasks:
            raise ValueError("없는 작업")
        if line[2] != "pass" and line[2] != "fail" and line[2] != "unknown":
            raise ValueError("판정")
        if line[2] != "unknown" and line[3].strip() == "":
            raise ValueError("근거")
        line[1] = int(line[1])
        if line[1] < 1:
            raise ValueError("번호")
        rows.append(line)
    for a in rows:
        same = 0
        has_before = False
        for b in rows:
            if a[0] == b[0]:
                if a[1] == b[1]:
                    same = same + 1
                if b[1] == a[1] - 1:
                    has_before = True
                if b[1] < a[1] and b[2] == "pass":
                    raise ValueError("통과 후 시도")
        if same > 1:
            raise ValueError("번호 중복")
        if a[1] > 1 and has_before == False:
            raise ValueError("번호 빠짐")
    tc = {"pass": 0, "no_pass": 0, "unknown": 0}
    ac = {"pass": 0, "fail": 0, "unknown": 0}
    for t in tasks:
        mine = []
        for r in rows:
            if r[0] == t:
                mine.append(r[2])
                ac[r[2]] = ac[r[2]] + 1
        if "pass" in mine:
            tc["pass"] += 1
        elif mine == [] or "unknown" in mine:
            tc["unknown"] += 1
        else:
            tc["no_pass"] += 1
    return tc, ac
