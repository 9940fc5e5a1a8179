"""Electronic dice: firmware for an ESP32 bridge, and both ends of its serial protocol.

Every module but `host` runs on MicroPython, and uses only what MicroPython has.
See docs/serial-protocol.md.
"""
