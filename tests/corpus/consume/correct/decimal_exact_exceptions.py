import decimal
from collections import UserDict

class Stop(Exception):
    pass

def consume(events, limits):
    used = {k: decimal.Decimal(0) for k in ('calls', 'tokens', 'seconds')}
    ids = []
    try:
        with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX):
            for e in events:
                new = {k: used[k] + e[k] for k in used}
                for k in new:
                    if new[k] > limits[k]:
                        raise Stop(k)
                used = new
                ids.append(e['failure'])
                if ids[-1] and ids[-3:] == ids[-1:] * 3:
                    raise Stop('repeat')
        raise Stop('ready')
    except Stop as s:
        return s.args[0], len(ids), UserDict({k: int(v) for k, v in used.items()})
