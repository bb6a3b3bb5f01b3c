import doctest, json, sys

def consume(events, limits, used=None, past=()):
    """
    >>> consume([], dict(calls=0, tokens=0, seconds=0))[:2]
    ('ready', 0)
    """
    used = used or dict(calls=0, tokens=0, seconds=0)
    match past:
        case (*_, a, b, c) if a and a == b == c:
            return 'repeat', len(past), used
    match events:
        case [e, *rest]:
            new = {k: used[k] + e[k] for k in used}
            for k in new:
                if new[k] > limits[k]:
                    return k, len(past), used
            return consume(rest, limits, new, past + (e['failure'],))
    return 'ready', len(past), used

doctest.run_docstring_examples(consume, globals())
d = json.load(open(0, encoding='utf-8'))
r, n, u = consume(d['events'], d['limits'])
print(r, n, u['calls'], u['tokens'], u['seconds'])
sys.exit(0)
