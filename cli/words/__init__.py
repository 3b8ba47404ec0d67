"""What the program says to people, in whole sentences. What is particular to one game is in `cli.games`."""
