"""One measured result."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    ours: float
    unit: str
    peer_name: str = ""
    peer: float | None = None
    """In the same unit and the same run. Less is better."""

    def row(self) -> str:
        beside = "|"
        if self.peer is not None:
            beside = (
                f"{self.peer_name}: {self.peer:,.1f} {self.unit} | {self.peer / self.ours:.2f}x"
            )
        return f"| {self.what} | {self.ours:,.1f} {self.unit} | {beside} |"
