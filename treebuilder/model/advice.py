"""A suggestion in a live game."""

from dataclasses import dataclass

from treebuilder.model.tree import Node


@dataclass(frozen=True)
class Advice:
    guess: str
    plan: Node | None = None  # a tree for every candidate, if one was found
    hopeless: bool = False  # proven: no tree solves every candidate within the limit
