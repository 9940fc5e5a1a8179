"""Electronic dice, through their bridge on a serial port."""
