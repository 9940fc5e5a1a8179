"""The sections of a rules file that are about craps: `[craps]` and `[bets]`."""
