"""Decides the record again, and says where it differs."""
