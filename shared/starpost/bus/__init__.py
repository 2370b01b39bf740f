"""How services reach each other: requests with replies, and work queues."""
