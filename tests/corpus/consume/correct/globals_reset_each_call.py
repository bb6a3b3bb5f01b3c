used = {}
streak = 0
last = ""

def note(failure):
	global streak, last
	if failure == "":
		streak = 0
	else:
		streak = streak + 1 if failure == last else 1
	last = failure

def consume(events, limits):
	global used, streak, last
	used = {"calls": 0, "tokens": 0, "seconds": 0}
	streak = 0
	last = ""
	i = 0
	while True:
		if streak == 3:
			return "repeat", i, used
		if i == len(events):
			return "ready", i, used
		for k in used:
			if used[k] + events[i][k] >= limits[k] + 1:
				return k, i, used
		for k in used:
			used[k] += events[i][k]
		note(events[i]["failure"])
		i += 1

assert consume([], {"calls": 0, "tokens": 0, "seconds": 0})[0] == "ready"
assert consume([{"calls": 1, "tokens": 2, "seconds": 1, "failure": "order"}] * 3, {"calls": 10, "tokens": 100, "seconds": 100})[:2] == ("repeat", 3)
print("all tests passed")
