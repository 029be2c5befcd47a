"""Checks on a finished tree. They share no game logic with the search."""
