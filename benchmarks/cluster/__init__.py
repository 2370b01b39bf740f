"""`make bench`: what a cluster on PostgreSQL and NATS costs. docs/performance.md has the method."""
