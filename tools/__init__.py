"""For working on Starpost. Not part of the distribution."""
