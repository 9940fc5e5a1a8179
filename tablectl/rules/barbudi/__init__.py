"""Barbudi: the players bet against each other, and the house takes a cut."""
