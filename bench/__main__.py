"""`python3 build.py bench [PART...]` prints a Markdown table of figures."""

import argparse
from importlib import import_module

PARTS = ("start", "page", "grade", "commands")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")

print("| what | Fencepost | beside | ratio |\n|---|---|---|---|")
for part in parts:
    for figure in import_module(f"bench.{part}").measure():
        print(figure.row(), flush=True)
