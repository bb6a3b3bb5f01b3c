#!/usr/bin/env python3
import json
import sys


def main():
    job = json.loads(sys.stdin.buffer.read())
    totals = {"calls": 0, "tokens": 0, "seconds": 0}
    ids = []

    def finish(reason):
        sys.stdout.write("%s %d %d %d %d\n" % (reason, len(ids), *totals.values()))
        sys.exit(0)

    for event in job["events"]:
        for name, total in totals.items():
            if total + event[name] > job["limits"][name]:
                finish(name)
        for name in totals:
            totals[name] += event[name]
        ids.append(event["failure"])
        if len(ids) > 2 and len(set(ids[-3:])) == 1 and ids[-1]:
            finish("repeat")
    finish("ready")


if __name__ == "__main__":
    main()
