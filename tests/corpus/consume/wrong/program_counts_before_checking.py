import json
import sys

입력 = json.load(sys.stdin)
한도 = 입력["limits"]
합계 = [0, 0, 0]
이름 = ["calls", "tokens", "seconds"]
개수 = 0
기록 = ["", ""]
이유 = "ready"

for 사건 in 입력["events"]:
    개수 += 1
    for j in range(3):
        if 합계[j] + 사건[이름[j]] > 한도[이름[j]]:
            이유 = 이름[j]
            break
    if 이유 != "ready":
        break
    for j in range(3):
        합계[j] += 사건[이름[j]]
    기록.append(사건["failure"])
    if 기록[-1] != "" and 기록[-1] == 기록[-2] == 기록[-3]:
        이유 = "repeat"
        break

print(이유, 개수, 합계[0], 합계[1], 합계[2])
