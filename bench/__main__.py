"""Prints a Markdown table of figures. Each part can run alone."""

import argparse
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from .setting import Setting

PARTS = (
    *("grade", "attempts", "visit", "submit", "features", "serve", "check"),
    *("verdicts", "locate", "secret", "new", "paste", "scale", "commands"),
)

parser = argparse.ArgumentParser(prog="python3 build.py bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parser.add_argument(
    "--public", type=Path, help="a folder with nus/, exercism.jsonl and courses.tar.xz"
)
parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many")
parser.add_argument("--every", type=int, default=1, metavar="N", help="use 1 in N of the data")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")
if options.public and not (options.public / "nus").is_dir():
    parser.error(f"{options.public} has no folder called nus")

print("| what | Fencepost | beside | ratio |\n|---|---|---|---|")
with TemporaryDirectory() as folder:
    setting = Setting(Path(folder), options.public, options.rounds, options.every)
    for part in options.parts or PARTS:
        began = time.monotonic()
        for figure in import_module(f"bench.parts.{part}").measure(setting):
            print(figure.row(), flush=True)
        print(f"({part} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
