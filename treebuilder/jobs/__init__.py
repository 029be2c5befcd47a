"""What the compiler is asked for: `build`, `verify`, `export` and `trace`."""
