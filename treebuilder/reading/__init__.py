"""Users' files: to lines and cells, and those to word lists, weights and histories."""
