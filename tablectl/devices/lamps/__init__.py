"""The puck and the layout's LEDs."""
