import csv, io

def audit(tasks, text):
    for t in tasks or [""]:
        if not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) != 1:
            raise ValueError("작업 목록 오류")
    표 = [줄 for 줄 in csv.reader(io.StringIO(text)) if 줄]
    if not 표 or 표.pop(0) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("헤더 오류")
    시도 = {"pass": 0, "fail": 0, "unknown": 0}
    for 줄 in 표:
        if len(줄) != 4 or 줄[2] not in 시도 or (줄[2] != "unknown" and not 줄[3].strip()):
            raise ValueError("행 오류")
        시도[줄[2]] += 1
    tasks = {줄[0] for 줄 in 표}
    작업 = {"pass": 0, "no_pass": 0, "unknown": 0}
    for t in tasks:
        판정 = []
        for 번호, v in sorted((int(줄[1]), 줄[2]) for 줄 in 표 if 줄[0] == t):
            if 번호 != len(판정) + 1 or "pass" in 판정:
                raise ValueError("순서 오류")
            판정.append(v)
        if "pass" in 판정:
            작업["pass"] += 1
        elif "unknown" in 판정:
            작업["unknown"] += 1
        else:
            작업["no_pass"] += 1
    return 작업, 시도
