"""Games that come from another server, or leave for one."""
