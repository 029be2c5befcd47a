"""Advice in a position: `next`, `play`, `review`, and how hard each answer is."""
