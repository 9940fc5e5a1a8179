"""Craps: the hand, the bets, and what a roll does to them."""
