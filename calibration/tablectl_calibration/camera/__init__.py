"""Measures one camera's view, for `tablectl calibrate`."""
