"""The reports service: renders stored views."""
