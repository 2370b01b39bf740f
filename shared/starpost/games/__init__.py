"""What more than one service does with a stored game."""
