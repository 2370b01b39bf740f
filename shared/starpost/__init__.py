"""What the Starpost services share."""
