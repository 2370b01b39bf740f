"""Plays games on a cluster while breaking it, then checks the promises. See docs/chaos.md."""
