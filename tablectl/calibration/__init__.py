"""Sets a camera up from sample throws, and reports on its view."""
