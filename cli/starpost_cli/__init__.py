"""The `starpost` command."""
