"""Drivers. Each sensor and input blocks on its own thread, and hands plain values to the loop."""
