from decimal import Decimal

def consume(events, limits):
    money = {k: Decimal(0) for k in ('calls', 'tokens', 'seconds')}
    def result(why, n):
        return why, n, {k: int(v) for k, v in money.items()}
    a = b = ''
    for i, e in enumerate(events):
        for k in money:
            if money[k] + e[k] > limits[k]:
                return result(k, i)
        for k in money:
            money[k] += e[k]
        if a and a == b == e['failure']:
            return result('repeat', i + 1)
        a, b = b, e['failure']
    return result('ready', len(events))
