"""The set-up page's work: trying each device, and writing the table's files."""
