import csv
import io
import re
from collections import Counter


def audit(tasks, text):
    for 이름 in tasks:
        if not isinstance(이름, str) or not re.fullmatch(r"\S+", 이름):
            raise ValueError("작업 ID에는 공백을 쓸 수 없습니다")
    if not tasks or len(tasks) != len(set(tasks)):
        raise ValueError("작업 목록")
    읽기 = csv.reader(io.StringIO(text))
    if next(읽기, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("머리글")
    칸 = {}
    for 이름, 번호, 판정, 근거 in filter(None, 읽기):
        if 이름 not in tasks or (이름, int(번호)) in 칸 or not re.fullmatch("pass|fail|unknown", 판정):
            raise ValueError("행")
        if 판정 != "unknown" and not 근거.strip():
            raise ValueError("근거")
        칸[이름, int(번호)] = 판정
    if any(n != 1 and 칸.get((t, n - 1)) in (None, "pass") for t, n in 칸):
        raise ValueError("순서")
    있음 = {(t, v) for (t, _), v in 칸.items()}
    작업 = Counter()
    for t in tasks:
        if (t, "pass") in 있음:
            작업["pass"] += 1
        elif (t, "fail") in 있음 and (t, "unknown") not in 있음:
            작업["no_pass"] += 1
        else:
            작업["unknown"] += 1
    return 작업, Counter(칸.values())
