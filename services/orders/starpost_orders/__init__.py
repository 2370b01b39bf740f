"""The orders service: checks, stores and previews order sheets."""
