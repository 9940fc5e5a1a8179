"""Electronic dice: firmware for an ESP32 bridge, and both ends of its serial protocol.

All but `host` runs on MicroPython, and keeps to what that has. See docs/serial-protocol.md.
"""
