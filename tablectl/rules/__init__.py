"""Craps and Barbudi. Standard library only: no I/O, clock or threads."""
