"""What lamps and displays show of a table. Nothing here decides or changes anything."""
