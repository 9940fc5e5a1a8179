"""Drivers. Each sensor blocks on its own thread and hands plain values to the loop."""
