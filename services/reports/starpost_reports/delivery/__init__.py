"""Webhooks and Web Push: from the event log, through a durable queue, to their receivers."""
