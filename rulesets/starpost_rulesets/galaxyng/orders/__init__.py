"""Orders: how they are written, and what they do."""
