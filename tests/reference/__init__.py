"""Writes the manual's reference from the types that the program uses: `make reference`."""
