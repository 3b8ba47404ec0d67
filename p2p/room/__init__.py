"""A room outlives its matches. The host keeps its queue and tally, and has no power over a match."""
