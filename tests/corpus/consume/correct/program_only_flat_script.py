import sys, json

d = json.loads(sys.stdin.read())
L = d["limits"]
a = b = c = n = k = 0
p = ""
ans = "ready"
for e in d["events"]:
    if a + e["calls"] > L["calls"]: ans = "calls"; break
    if b + e["tokens"] > L["tokens"]: ans = "tokens"; break
    if c + e["seconds"] > L["seconds"]: ans = "seconds"; break
    a += e["calls"]; b += e["tokens"]; c += e["seconds"]; n += 1
    k = k + 1 if e["failure"] == p else 1
    p = e["failure"]
    if p and k == 3: ans = "repeat"; break
print(ans, n, a, b, c)
