"""The pictures that the networks learn from, and the networks themselves."""
