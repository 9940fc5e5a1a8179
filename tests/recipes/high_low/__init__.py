"""High and Low, a game of three dice. The manual's recipe for a new game starts from it."""
