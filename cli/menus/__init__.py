"""The front door and the lobbies, as data. The screen and `--plain` both draw them."""
