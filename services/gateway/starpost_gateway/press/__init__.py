"""What seats say to each other between turns."""
