"""Incoming mail, and the addresses that outgoing mail may go to."""
