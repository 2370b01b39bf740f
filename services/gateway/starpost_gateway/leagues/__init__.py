"""Leagues, their seasons, and ratings."""
