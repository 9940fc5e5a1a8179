"""A shift's figures, and its report."""
