"""The addresses at which this machine's own networks, and nobody beyond them, can reach it."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

THIS_MACHINE = "127.0.0.1"
# The internet routes to none of these. A home's router most often uses the first, and Docker the third.
_PRIVATE = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "127.0.0.0/8")]


def private_addresses() -> dict[str, str]:
    """Each private address with its adapter's name, the likeliest first."""
    found: dict[str, str] = {}
    for adapter in ifaddr.get_adapters():
        addresses = [each.ip for each in adapter.ips if isinstance(each.ip, str)]  # those of IPv6 are tuples
        if THIS_MACHINE not in addresses:  # no phone reaches the loopback adapter, whatever else it is called
            found |= dict.fromkeys(addresses, adapter.nice_name)
    return {address: found[address] for block in _PRIVATE for address in found if IPv4Address(address) in block}
