import bisect, fileinput, itertools, json
doc = json.loads(''.join(fileinput.input('-')))
ev = doc['events']
names = ('calls', 'tokens', 'seconds')
sums = [list(itertools.accumulate((e[k] for e in ev), initial=0)) for k in names]
stops = [(len(ev), 9, 'ready')]
for rank, k in enumerate(names):
    fit = bisect.bisect_right(sums[rank], doc['limits'][k]) - 1
    if fit < len(ev):
        stops.append((fit, rank, k))
for i in range(2, len(ev)):
    if '' != ev[i]['failure'] == ev[i-1]['failure'] == ev[i-2]['failure']:
        stops.append((i + 1, -1, 'repeat'))
n, _, why = min(stops)
print(why, n, *(s[n] for s in sums))
