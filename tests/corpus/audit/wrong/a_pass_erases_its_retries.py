import csv
import io

def audit(tasks, text):
    묶음 = {}
    for 작업 in tasks:
        if type(작업) is not str or 작업 == "" or 작업 != 작업.strip() or 작업 in 묶음:
            raise ValueError("작업 이름을 확인하세요")
        묶음[작업] = {}
    행들 = list(csv.reader(io.StringIO(text)))
    if not 묶음 or 행들[:1] != [["task_id", "attempt_no", "verdict", "evidence_ref"]]:
        raise ValueError("입력을 확인하세요")
    가 = {"pass": 0, "no_pass": 0, "unknown": 0}
    나 = {"pass": 0, "fail": 0, "unknown": 0}
    for 작업, 번호, 판정, 근거 in [행 for 행 in 행들[1:] if 행]:
        if 작업 not in 묶음 or 판정 not in 나 or int(번호) in 묶음[작업]:
            raise ValueError("행을 확인하세요")
        if 판정 != "unknown" and 근거.strip() == "":
            raise ValueError("근거를 확인하세요")
        묶음[작업][int(번호)] = 판정
    for 시도 in 묶음.values():
        순서 = [시도.get(k) for k in range(1, len(시도) + 1)]
        if None in 순서 or "pass" in 순서[:-1]:
            raise ValueError("번호를 확인하세요")
        if "pass" in 순서:
            가["pass"] += 1
            나["pass"] += 1
            continue  # 통과했으면 끝
        for 판정 in 순서:
            나[판정] += 1
        가["no_pass" if 순서 and "unknown" not in 순서 else "unknown"] += 1
    return 가, 나
