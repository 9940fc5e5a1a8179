"""The table: commands and readings in, events out. As pure as the rules."""
