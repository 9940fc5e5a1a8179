"""Simulated films of play, for judging the throw detector. They share no code with it."""
