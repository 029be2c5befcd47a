from treebuilder.cli import terminal
from treebuilder.cli.options import command, game_options, json_option
from treebuilder.words.games import GameOptions, load_game
from treebuilder.words.letters import counts_by_position, letter_counts

POSITIONS_ACROSS = 5


@command
@json_option
@game_options
def letters(options: GameOptions, as_json: bool) -> None:
    """Draw the answers' letter frequencies, overall and by position."""
    game = load_game(options)
    answers = game.answers
    weights = {game.rules.tiles(word): weight for word, weight in answers.weight_of.items()}
    counts, places = letter_counts(weights), counts_by_position(weights)
    order = sorted(counts, key=lambda letter: (-counts[letter], letter))
    if as_json:
        positions = [{letter: place[letter] for letter in order} for place in places]
        overall = {letter: counts[letter] for letter in order}
        terminal.print_json({"answers": len(answers), "overall": overall, "positions": positions})
        return
    print(
        f"Letters in the {len(answers):,} answers from "
        f"{answers.source}{', by weight' * bool(answers.weights)}\n"
    )
    most = counts[order[0]]
    rows = ([each, f"{counts[each]:,}", terminal.bar(counts[each], most, 60)] for each in order)
    terminal.print_table(["", ">Count", ""], rows)
    most = max(max(place.values()) for place in places)
    digits = len(f"{most:,}")
    for first in range(0, len(places), POSITIONS_ACROSS):
        shown = places[first : first + POSITIONS_ACROSS]
        print()
        terminal.print_table(
            ["", *(f"Position {first + index + 1}" for index in range(len(shown)))],
            (
                [each, *(f"{n[each]:>{digits},} {terminal.bar(n[each], most, 7)}" for n in shown)]
                for each in order
            ),
        )
