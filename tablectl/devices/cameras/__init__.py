"""Cameras of every kind, and the sensor that is made of one or two."""
