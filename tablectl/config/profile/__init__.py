"""A camera's profile on disk."""
