"""What the crew presses: buttons and a keypad."""
