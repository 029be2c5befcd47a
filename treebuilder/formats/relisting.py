"""Keep a tree's record true when it is cut down, or put to another game."""

from dataclasses import replace

from treebuilder.model.feedback import score_words
from treebuilder.model.game import Game
from treebuilder.model.tree import Lists, Node, Tree, answer_stats
from treebuilder.model.word_list import ListInfo, WordList
from treebuilder.words.lists import info_of


def relisted(tree: Tree, root: Node, guesses: ListInfo | None = None) -> Tree:
    """Return the tree with this root, less any cover, recording the answers that it solves."""
    root = _without_cover(root)
    tree = replace(tree, root=root, stats=answer_stats(root), cover_stats=None)
    played = WordList.of((node.guess for _, node in root.walk()), "the tree")
    guesses = guesses or (tree.lists.guesses if tree.lists else info_of(played, "guesses"))
    lists = Lists(info_of(WordList.of(tree.answers(), "the tree"), "answers"), guesses)
    return replace(tree, lists=lists, search=replace(tree.search, proven=False, lower_bound=None))


def for_game(tree: Tree, game: Game) -> Tree:
    """Return a tree that has passed verification in this game, with the game on its record."""
    guesses = info_of(game.guesses, "guesses") if game.guesses_known else None
    if tree.lists is None:
        tree = relisted(tree, _with_wins(tree.root, list(game.answers.words)), guesses)
    elif guesses and guesses != tree.lists.guesses and set(tree.answers()) <= {*game.guesses.words}:
        tree = relisted(tree, tree.root, guesses)
    if game.rules == tree.rules or tree.worst > game.rules.max_guesses:
        return tree
    return replace(relisted(tree, tree.root), rules=game.rules)


def _without_cover(node: Node) -> Node:
    children = {key: _without_cover(child) for key, child in node.next.items() if not child.cover}
    return replace(node, next=children)


def _with_wins(node: Node, answers: list[str]) -> Node:
    """Clear the probe mark wherever one of the answers wins: some formats leave those wins out."""
    groups: dict[str, list[str]] = {}
    for answer in answers:
        groups.setdefault(score_words(node.guess, answer), []).append(answer)
    children = {key: _with_wins(child, groups.get(key, [])) for key, child in node.next.items()}
    return Node(node.guess, children, probe=node.probe and node.guess not in answers)
