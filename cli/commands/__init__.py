"""What each command does, imported only when it is asked for. `common.parser` says how each is typed."""
