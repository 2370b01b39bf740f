"""The guard as a pure function. Nothing here opens a socket."""

from ipaddress import ip_network

import pytest

from starpost.delivery.addresses import may_dial
from starpost.settings import Settings

NOT_PUBLIC = {
    "loopback": ["127.0.0.1", "127.255.0.9", "::1"],
    "unspecified": ["0.0.0.0", "0.1.2.3", "::"],
    "private": ["10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1", "fd00::1", "fec0::1"],
    "shared by a carrier": ["100.64.0.1"],
    "link-local": ["169.254.0.1", "fe80::1", "fe80::1%eth0"],
    "multicast": ["224.0.0.1", "239.1.1.1", "ff02::1", "ff0e::1"],
    "reserved": ["192.0.0.100", "192.0.2.1", "198.18.0.1", "255.255.255.255", "2001:db8::1"],
    "IPv4 inside IPv6": ["::ffff:127.0.0.1", "::ffff:10.0.0.1", "::127.0.0.1", "::ffff:0:a00:1"],
    "translated or tunnelled": ["64:ff9b::a00:1", "2002:a00:1::", "2001::a00:1", "192.88.99.1"],
}


@pytest.mark.parametrize("kind", NOT_PUBLIC)
def test_an_address_off_the_public_internet_is_refused(kind):
    assert [address for address in NOT_PUBLIC[kind] if may_dial(address)] == []


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "2600::1", "::ffff:11.0.0.1"])
def test_a_public_address_is_allowed(address):
    assert may_dial(address)


def test_the_operator_opens_the_networks_named_and_no_others():
    allowed = [ip_network("10.1.0.0/16"), ip_network("fd00::/64")]

    assert all(may_dial(each, allowed) for each in ("10.1.2.3", "::ffff:10.1.2.3", "fd00::9"))
    assert not any(may_dial(each, allowed) for each in ("10.2.0.1", "127.0.0.1", "fd01::9"))


def test_the_networks_are_set_as_a_list_with_commas(monkeypatch):
    monkeypatch.setenv("STARPOST_DELIVER_TO_NETWORKS", "10.1.0.0/16, 127.0.0.1")

    assert Settings().deliver_to_networks == [ip_network("10.1.0.0/16"), ip_network("127.0.0.1")]
