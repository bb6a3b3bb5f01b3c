def consume(events, limits):
    calls = tokens = seconds = count = same = 0
    last = None
    reason = 'ready'
    for e in events:
        calls += e['calls']
        tokens += e['tokens']
        seconds += e['seconds']
        count += 1
        same = same + 1 if e['failure'] == last else 1
        last = e['failure']
        if calls > limits['calls']:
            reason = 'calls'
        elif tokens > limits['tokens']:
            reason = 'tokens'
        elif seconds > limits['seconds']:
            reason = 'seconds'
        elif last and same == 3:
            reason = 'repeat'
        if reason != 'ready':
            break
    return reason, count, {'calls': calls, 'tokens': tokens, 'seconds': seconds}
