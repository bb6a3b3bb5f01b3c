자원들 = ["calls", "tokens", "seconds"]

def consume(이벤트들, 한도):
    사용량 = dict.fromkeys(자원들, 0)
    받은_수 = 0
    직전_실패 = None
    연속 = 0
    for 이벤트 in 이벤트들:
        print("확인 중:", 이벤트, "지금까지:", 사용량)
        # 쓰기 전에 먼저 확인!
        for 자원 in 자원들:
            if not 사용량[자원] + 이벤트[자원] <= 한도[자원]:
                print(f"⛔ {자원} 초과")
                return (자원, 받은_수, 사용량)
        for 자원 in 자원들:
            사용량[자원] += 이벤트[자원]
        받은_수 += 1
        if len(이벤트["failure"]) == 0:
            직전_실패, 연속 = None, 0
        elif 이벤트["failure"] == 직전_실패:
            연속 += 1
        else:
            직전_실패, 연속 = 이벤트["failure"], 1
        print("연속 실패 =", 연속)
        if 연속 >= 3:
            return ("repeat", 받은_수, 사용량)
    return ("ready", 받은_수, 사용량)
