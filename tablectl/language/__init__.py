"""What the table says to its crew. Only here does a code become a sentence."""
