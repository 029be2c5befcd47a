"""What an exact search found out about one first word."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    """An exact total, or a bound from a search with a cutoff. Neither means that no tree exists."""

    word: str
    total: int | None = None
    at_least: int | None = None

    def settles(self, cutoff: int) -> bool:
        """Say whether a search with this cutoff could add nothing."""
        return self.at_least is None or self.at_least >= cutoff
