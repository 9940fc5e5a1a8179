"""The lamps' names, maps and colours."""
