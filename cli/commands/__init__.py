"""One module for each command, found by its name and imported only when that command is asked for.

Its docstring's first line is what `fourhand --help` says of it. It has an `EXAMPLE`, `arguments(parser)` and
`run(args)`, and `PRINTS_EVENTS = True` if under `--json` even its failure is an event.
"""
