"""Words and word lists: spelling, the bundled lists, and lists in users' files."""
