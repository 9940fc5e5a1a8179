"""Keeps every table's record on another disk, and rebuilds a table from it."""
