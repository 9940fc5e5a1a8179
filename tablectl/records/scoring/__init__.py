"""The sensors' readings against what the crew said of each throw."""
