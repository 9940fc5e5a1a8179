"""Pictures in, readings out. Opens no device."""
