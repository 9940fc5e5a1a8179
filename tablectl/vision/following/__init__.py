"""Follows a spell of movement to the dice at rest, and says how they came there."""
