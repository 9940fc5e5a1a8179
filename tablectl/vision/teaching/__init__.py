"""Learns what one table's dice look like from the crew's answers, and reads them by that."""
