"""Alembic migrations. They only go forwards: to go back, restore a backup."""
