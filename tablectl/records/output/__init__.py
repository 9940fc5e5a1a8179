"""Writes a record as a page or a spreadsheet."""
