"""Webhooks and Web Push. The reports service does the sending."""
