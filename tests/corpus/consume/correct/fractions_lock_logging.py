import logging, threading
from fractions import Fraction
from types import MappingProxyType
logging.basicConfig(level=logging.DEBUG)
LOCK = threading.RLock()

def consume(events, limits):
    left = {k: Fraction(limits[k]) for k in ('calls', 'tokens', 'seconds')}
    def end(why, n):
        return why, n, MappingProxyType({k: int(limits[k] - left[k]) for k in left})
    a = b = ''
    for i, e in enumerate(events):
        with LOCK:
            logging.debug('event %d failure %r', i, e['failure'])
            for k in left:
                if e[k] > left[k]:
                    return end(k, i)
            for k in left:
                left[k] -= e[k]
        if a and a == b == e['failure']:
            return end('repeat', i + 1)
        a, b = b, e['failure']
    return end('ready', len(events))
