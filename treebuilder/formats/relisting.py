"""Keep a tree's record true when it is cut down, or put to another game."""

from dataclasses import replace

from treebuilder.model.game import Game
from treebuilder.model.tree import Lists, Node, Tree, answer_stats, answers_of
from treebuilder.model.word_list import ListInfo, WordList
from treebuilder.words.lists import info_of


def relisted(tree: Tree, root: Node, guesses: ListInfo | None = None) -> Tree:
    """Return the tree with this root, less any cover, recording the answers that it solves."""
    root = _plain(root)
    played = WordList.of((node.guess for _, node in root.walk()), "the tree")
    guesses = guesses or (tree.lists.guesses if tree.lists else info_of(played, "guesses"))
    answers = replace(
        answers_of(root, "the tree"), as_of=tree.lists.answers.as_of if tree.lists else None
    )
    search = replace(tree.search, proven=False, lower_bound=None, kept=())
    lists = Lists(info_of(answers, "answers"), guesses)
    return replace(
        tree,
        root=root,
        lists=lists,
        search=search,
        stats=answer_stats(root),
        cover_stats=None,
        sheet=None,
    )


def for_game(tree: Tree, game: Game) -> Tree:
    """Return a tree that has passed verification in this game, with the game on its record."""
    guesses = info_of(game.guesses, "guesses") if game.guesses_known else None
    if tree.lists is None:
        tree = relisted(tree, _with_wins(tree.root, list(game.answers.words), game), guesses)
    elif guesses and guesses != tree.lists.guesses and set(tree.answers()) <= {*game.guesses.words}:
        tree = relisted(tree, tree.root, guesses)
    if guesses and tree.lists and guesses.sha256 == tree.lists.guesses.sha256:
        tree = replace(tree, guesses=game.guesses)
    if game.rules == tree.rules or tree.worst > game.rules.max_guesses:
        return tree
    return replace(relisted(tree, tree.root), rules=game.rules)


def _plain(node: Node) -> Node:
    """Drop the cover, and a short sheet's marks: the figures of both are for the whole tree."""
    children = {key: _plain(child) for key, child in node.next.items() if not child.cover}
    return replace(node, next=children, any=False)


def _with_wins(node: Node, answers: list[str], game: Game) -> Node:
    """Mark and weigh each node where one of the answers wins: some formats leave those out."""
    groups: dict[str, list[str]] = {}
    for answer in answers:
        groups.setdefault(game.rules.score(node.guess, answer), []).append(answer)
    children = {
        key: _with_wins(child, groups.get(key, []), game) for key, child in node.next.items()
    }
    wins = node.guess in answers
    weight = game.answers.weight_of[node.guess] if wins and game.answers.weights else None
    return Node(node.guess, children, probe=node.probe and not wins, weight=weight)
