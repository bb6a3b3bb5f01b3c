import csv
import io


class 장부:
    def __init__(self, 작업들):
        self.기록 = {}
        if not 작업들:
            raise ValueError("작업 목록이 비었습니다")
        while 작업들:
            이름 = 작업들.pop()
            if not isinstance(이름, str) or 이름 in 작업들:
                raise ValueError("잘못된 작업")
            if not 이름 or 이름[0].isspace() or 이름[-1].isspace():
                raise ValueError("공백")
            self.기록[이름] = {}

    def 적기(self, 칸):
        이름, 번호, 판정, 근거 = 칸
        if 이름 not in self.기록 or 판정 not in {"pass", "fail", "unknown"}:
            raise ValueError(f"모르는 값: {칸}")
        if 판정 != "unknown" and not 근거.split():
            raise ValueError("근거가 없습니다")
        if int(번호) in self.기록[이름]:
            raise ValueError("번호 중복")
        self.기록[이름][int(번호)] = 판정

    def 세기(self):
        작업별 = dict.fromkeys(["unknown", "no_pass", "pass"], 0)
        시도별 = dict.fromkeys(["unknown", "fail", "pass"], 0)
        for 시도 in self.기록.values():
            try:
                차례 = [시도[i + 1] for i in range(len(시도))]
            except KeyError as e:
                raise ValueError(f"{e}번 시도가 없습니다")
            if "pass" in 차례[:-1]:
                raise ValueError("통과한 뒤에 또 시도")
            for 판정 in 차례:
                시도별[판정] += 1
            if 차례[-1:] == ["pass"]:
                작업별["pass"] += 1
            elif 차례 and 차례.count("fail") == len(차례):
                작업별["no_pass"] += 1
            else:
                작업별["unknown"] += 1
        return 작업별, 시도별


def audit(tasks, text):
    책 = 장부(tasks)
    줄들 = csv.reader(io.StringIO(text, newline=""))
    if next(줄들, []) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("머리글")
    for 칸 in 줄들:
        if 칸:
            책.적기(칸)
    return 책.세기()
