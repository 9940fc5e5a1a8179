"""The loop that runs a table, and its assembly from a config."""
