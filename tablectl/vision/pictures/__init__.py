"""A picture, the places in it, and the frames that it comes in."""
