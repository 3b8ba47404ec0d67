"""Adding up records: `search` finds them, `memory` checks each once, `counting` picks and `totals` adds."""
