"""The checks of `tablectl doctor`."""
