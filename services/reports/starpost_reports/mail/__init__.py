"""Outgoing mail: one more channel of the courier."""
