"""What is known of one camera's view: its lens, its place, and its empty table."""
