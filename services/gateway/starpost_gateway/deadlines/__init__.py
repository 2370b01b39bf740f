"""Schedules, coming deadlines, leave and calendar feeds."""
