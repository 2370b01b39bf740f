"""The turn engine: starts games, watches deadlines and resolves steps."""
