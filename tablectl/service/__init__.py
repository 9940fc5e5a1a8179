"""The running table: its config, the devices that it picks, and its one loop."""
