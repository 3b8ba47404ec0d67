"""`--json` and `--auto`: the way to a table and through a match when nobody is there to ask."""
