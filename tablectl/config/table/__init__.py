"""A table's config: its name, broker and devices."""
