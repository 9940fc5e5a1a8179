"""A seeded table, simulated below the drivers: frames, bytes and pins."""
