"""What each command does, imported only when it is asked for. `common.arguments` says how each is typed."""
