import csv
import io
from collections import Counter, namedtuple

행 = namedtuple("행", ["task_id", "attempt_no", "verdict", "evidence_ref"])


def 확인(조건, 말):
    if not 조건:
        raise ValueError(말)


def audit(tasks, text):
    확인(len(tasks) > 0, "작업이 없습니다")
    확인(all(isinstance(t, str) and t and t == t.strip() for t in tasks), "작업 이름")
    확인(len(tasks) == len(set(tasks)), "작업 중복")
    원본 = [칸 for 칸 in csv.reader(io.StringIO(text)) if 칸]
    확인(원본 and tuple(원본[0]) == 행._fields, "머리글")
    확인(all(len(칸) == 4 and all(칸) for 칸 in 원본), "네 칸을 모두 채우세요")
    기록 = [행(*칸) for 칸 in 원본[1:]]
    for r in 기록:
        확인(r.task_id in tasks and r.verdict in ("pass", "fail", "unknown"), "모르는 값")
        확인(r.verdict == "unknown" or not r.evidence_ref.isspace(), "근거")
    결과 = Counter()
    for t in tasks:
        내것 = sorted((r for r in 기록 if r.task_id == t), key=lambda r: int(r.attempt_no))
        판정 = [r.verdict for r in 내것]
        확인(all(int(r.attempt_no) == i for i, r in enumerate(내것, 1)), "번호")
        확인("pass" not in 판정[:-1], "통과 뒤 시도")
        결과["pass" if "pass" in 판정 else "no_pass" if set(판정) == {"fail"} else "unknown"] += 1
    return 결과, Counter(r.verdict for r in 기록)
