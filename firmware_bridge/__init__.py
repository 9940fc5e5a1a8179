"""The serial dice protocol, for both ends of the cable. See docs/serial-protocol.md."""
