"""The tabs of the set-up page."""
