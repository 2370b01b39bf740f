"""What services share about things that the server sends of its own accord."""
