"""The ways to put right what is already on record."""
