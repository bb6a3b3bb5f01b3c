class Budget:
    def __init__(self):
        self.used = dict(calls=0, tokens=0, seconds=0)
        self.n, self.streak, self.last = 0, 0, None

    def run(self, e):
        self.n += 1
        for k in self.used:
            self.used[k] += e[k]
        if not e['failure']:
            streak = 0
        elif e['failure'] == self.last:
            self.streak += 1
        else:
            self.last, self.streak = e['failure'], 1

def consume(events, limits):
    b = Budget()
    for e in events:
        for k in b.used:
            if b.used[k] + e[k] > limits[k]:
                return [k, b.n, b.used]
        b.run(e)
        if b.streak == 3:
            return ['repeat', b.n, b.used]
    return ['ready', b.n, b.used]
