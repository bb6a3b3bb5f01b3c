"""The language of `--help`, which is needed before Typer has read any option."""

from __future__ import annotations

import os
import re
import sys

_ASKED = re.findall(r"--lang[= ](en|ko)\b", " ".join(sys.argv))
IN_KOREAN = (_ASKED[-1] if _ASKED else os.environ.get("FENCEPOST_LANG")) == "ko"


def helped(en: str, ko: str) -> str:
    return ko if IN_KOREAN else en
