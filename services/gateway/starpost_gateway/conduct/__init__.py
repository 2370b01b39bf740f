"""What is done to a game from outside its rules: by its master, by vote, or by resigning."""
