"""Notices movement cheaply, in reduced pictures."""
