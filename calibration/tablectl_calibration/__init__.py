"""Sets a camera up over its table, and trains the recogniser on pictures that it draws itself."""
