"""Which addresses the server will connect to when a user names them."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

REFUSAL = "This server does not send to private, loopback or link-local addresses."

_GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels, which can end at any IPv4 address, and ranges that Python's versions disagree about.
_NEVER = [
    ip_network(each)
    for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def may_dial(literal: str, allowed: Iterable[IPv4Network | IPv6Network] = ()) -> bool:
    """Whether this IP address is on the public internet, or in a network the operator allows."""
    address = ip_address(literal)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if any(address in network for network in allowed):
        return True
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _NEVER)
    return address.is_global and not special
