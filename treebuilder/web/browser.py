"""The search as WebAssembly, with the settings for a browser."""

from treebuilder.model.game import Game
from treebuilder.native.builds import Build
from treebuilder.native.cache import Compiled, compiled
from treebuilder.solve.buffers import BUCKET_BYTES, PROGRAM, code_bits
from treebuilder.solve.engine import NO_TREE, Tuning
from treebuilder.solve.live import FALLBACK_WIDTHS

MOST_TABLE_BYTES = 100 << 20  # with the rest, a tab stays under 200 MB
EXPORTS = (
    "table_bytes",
    "shared_bytes",
    "open_shared",
    "scratch_bytes",
    "open_scratch",
    "fill_rows",
    "open_problem",
    "contest_bytes",
    "open_contest",
    "join_contest",
    "placed_guess",
    "placed_cost",
    "cost_with",
    "cost_of",
    "late_in",
    "allow_work",
    "was_stopped",
    "sheet_bytes",
    "open_sheet",
    "add_branch",
    "next_round",
    "price_branch",
    "sheet_progress",
    "choose_offers",
    "node_bytes",
    "list_nodes",
    "sheet_guesses",
    "sheet_late",
    "sheet_scale",
)
SETTINGS = {
    "noTree": str(NO_TREE),
    "buckets": (8 << 20) // BUCKET_BYTES,
    "poolBytes": 24 << 20,
    "poolPatience": Tuning(0).pool_patience,
    "levels": 40,
    "fallbackWidths": FALLBACK_WIDTHS,
}


def browser_program(game: Game) -> Compiled | None:
    """Return the compiled search, or None if the lists are too large for a browser."""
    letters = set(game.rules.tiles("".join(game.guesses.words)))
    bits = code_bits(game.rules.length, len(letters))
    if len(game.answers) * len(game.guesses) * bits // 8 > MOST_TABLE_BYTES:
        return None
    return compiled(Build(PROGRAM, bits, wasm_exports=EXPORTS))
