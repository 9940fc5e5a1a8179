"""Trains the recogniser, on pictures that it draws itself."""
