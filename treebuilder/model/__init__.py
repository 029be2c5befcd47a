"""Plain data and the rules of the game. Nothing here imports another folder."""
