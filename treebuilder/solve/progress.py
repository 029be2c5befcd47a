"""How far a search has come. The search writes it, and whoever cares reads it."""

from dataclasses import dataclass


@dataclass
class Progress:
    label: str = "Preparing"
    done: int = 0
    total: int = 0

    def begin(self, label: str, total: int) -> None:
        self.label, self.done, self.total = label, 0, total
