"""The game that the options describe: its lists, its tiles and the daily odds."""
