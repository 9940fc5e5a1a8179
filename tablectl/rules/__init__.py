"""The games, each behind the `Game` protocol. Nothing here does I/O, or has a clock or a thread."""
