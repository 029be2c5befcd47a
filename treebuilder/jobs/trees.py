"""The tree as users get it: one that can also write itself."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from treebuilder import formats
from treebuilder.formats.view import make_view
from treebuilder.model import tree as plain
from treebuilder.model.files import PathLike
from treebuilder.model.tree import Paper

if TYPE_CHECKING:
    import networkx


class Tree(plain.Tree):
    """A complete strategy. The figures are as stated: `treebuilder.verify` checks them."""

    @classmethod
    def of(cls, tree: plain.Tree) -> Self:
        return cls(**vars(tree))

    def save(
        self,
        path: PathLike,
        *,
        format: str | None = None,
        branch: Iterable[str] = (),
        depth: int | None = None,
        paper: Paper = "a4",
        font_size: float | None = None,
    ) -> None:
        """Write the tree in the format of the path's suffix. The options are those of `export`."""
        formats.save(make_view(self, branch, depth, paper, font_size), path, format)

    def to_networkx(self) -> networkx.DiGraph[str]:
        """Return a graph with a node per guess, named by the feedbacks that lead to it."""
        from treebuilder.formats.graph import to_graph

        return to_graph(make_view(self), cover=True)


def load(path: PathLike) -> Tree:
    """Read a tree: treebuilder's JSON, Olson's JSON, Selby's text or one game per line."""
    return Tree.of(formats.load(path))
