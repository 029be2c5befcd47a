"""What a short sheet says above its rows."""

from treebuilder.formats.figures import risk_text
from treebuilder.formats.pdf.pages import Bold, Pages, Piece, Tiles
from treebuilder.formats.view import Row, View
from treebuilder.model.rules import in_guesses
from treebuilder.model.spelling import counted
from treebuilder.words.everyday import everyday_among

_MODES = {
    "normal": "Not for hard mode.",
    "hard": "Every row keeps to hard mode.",
    "strict": "Every row fits all your colours, so it keeps to hard mode.",
}


def instructions(pages: Pages, rows: list[Row]) -> list[list[Piece]]:
    view = pages.view
    steps = (
        "Count your greens and yellows, find your colours under that heading, and play the word "
        "beside them. Next turn, look only among the rows one step in under that word."
    )
    if not view.turns and len(view.tree.search.opening) > 1:
        steps = (
            "Find the first word's colours under their heading, then each later word's one step "
            "in below. Play the word beside the last."
        )
    no_row = view.off_list_advice
    if view.tree.sheet:
        no_row = (
            "Play any word that fits all your colours, for the rest of the game. Choose everyday "
            f"words, and avoid {view.unlikely_forms}. Do the same if the answer is on no list."
        )
    return [
        [Bold("How."), steps, *pages.legend()],
        [Bold("No row?"), no_row],
        [Bold("Example."), *_example(view, rows)],
        [Bold("Promise."), _promise(view), _MODES[view.tree.rules.mode], *view.sheet_notes()],
    ]


def _example(view: View, rows: list[Row]) -> list[Piece]:
    """Play the likeliest everyday answer among those that use two rows, and then the rule."""
    printed = {row.turns for row in rows}
    wins = [row for row in view.rows(whole=True) if not row.node.probe]
    everyday = everyday_among(row.node.guess for row in wins)

    def merit(row: Row) -> tuple[bool, bool, int, int]:
        used = sum(row.turns[: count + 1] in printed for count in range(len(row.turns)))
        return row.node.guess in everyday, used == 2, -abs(row.level - 3), row.node.weight or 1

    win = max(wins or [*view.rows()], key=merit)
    words = [*(guess for guess, _ in win.turns), win.node.guess]
    pieces: list[Piece] = []
    for turn in range(len(view.turns), len(win.turns)):
        (guess, feedback), word = win.turns[turn], view.show(words[turn + 1])
        pieces += [f"{view.show(guess)} gives", Tiles(feedback)]
        is_opening = turn + 1 < len(view.tree.search.opening)
        if win.turns[: turn + 1] not in printed and not is_opening:
            answer = view.show(words[-1])
            return [*pieces, f"which has no row, so play a word that fits, such as {answer}."]
        under = (
            f"and under {view.show(guess)} that row says" if turn > len(view.turns) else "so play"
        )
        pieces += [under, Bold(f"{word}.")]
    return pieces or [f"Play {view.show(words[-1])}."]


def _promise(view: View) -> str:
    tree, limit = view.tree, view.tree.rules.max_guesses
    count, info = sum(tree.stats.histogram.values()), tree.lists.answers if tree.lists else None
    source = f"the {info.name} list" if info and info.name else "its list"
    odds = f" (odds as of {info.as_of})" if info and info.as_of else ""
    answers = f"{counted(count, 'answer')} of {source}{odds}"
    if view.depth:
        return f"This is only the start of a tree for the {answers}."
    if view.turns:
        return f"{view.description()[1]} It is for the {answers}."
    expected = f"Expect {tree.expected or tree.average:.2f} guesses a game"
    if tree.risk:
        return (
            f"{expected}, and to lose about {risk_text(tree.risk)}, on the {answers}. Other words "
            "carry no promise."
        )
    late = (
        f"All but {tree.over_limit:,} of the" if tree.over_limit else "All" if count > 1 else "The"
    )
    choice = ", whichever of them you choose to play" if tree.sheet else ""
    return (
        f"{expected}. {late} {answers} {'are' if count > 1 else 'is'} solved within "
        f"{in_guesses(limit)}{choice}. Other words carry no promise."
    )
