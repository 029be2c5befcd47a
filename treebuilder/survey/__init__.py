"""Many trees at once: `openers`, `compare`, `backtest` and `letters`."""
