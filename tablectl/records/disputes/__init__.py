"""The packet that settles a dispute over one roll."""
