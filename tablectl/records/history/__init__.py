"""Reads a journal back: a span of it, and what was corrected in it."""
