"""The database: the only truth there is."""
