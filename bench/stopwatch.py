"""Runs a command, and adds its milliseconds, peak kilobytes and exit status to standard error.

A process of its own, because Linux counts a parent's memory in the peak of its child.
"""

import os
import sys
import time

started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
ms = (time.perf_counter() - started) * 1000
print(f"\n{ms} {usage.ru_maxrss} {os.waitstatus_to_exitcode(status)}", file=sys.stderr)
