"""What every part of one run shares."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).parent
ROOT = BENCH.parent
SAMPLES = ROOT / "tests/samples"
CORPUS = ROOT / "tests/corpus"


@dataclass(frozen=True)
class Setting:
    folder: Path
    """For what the parts make. It goes when the run ends."""
    public: Path | None
    rounds: int
    every: int
    """One in this many attempts and public exercises is used."""
