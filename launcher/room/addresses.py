"""The addresses at which visitors may reach this machine, read from its interfaces."""

import re
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

# Interfaces of VPNs, containers and virtual machines: by how Linux and macOS start their names,
# then by words in Windows's descriptions.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|podman|cni|vmnet|vboxnet|bridge|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect|bluetooth",
    re.IGNORECASE,
)
WIFI_OR_ETHERNET = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet|gbe", re.IGNORECASE)
HOME_NETWORKS = ip_network("192.168.0.0/16")


class Address(NamedTuple):
    """An IPv4 address of this machine. One of IPv6 would be too long to type."""

    ip: str
    interface: str


def addresses() -> list[Address]:
    """List the machine's addresses, the likeliest first. The loopback is always there, last."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return [*sorted(found, key=_drawbacks), Address(LOOPBACK, "localhost")]


def _drawbacks(address: Address) -> tuple[bool, ...]:
    """Tell what speaks against an address, the worst first."""
    ip = IPv4Address(address.ip)
    return (
        ip.is_link_local,  # what an interface takes when no network has answered
        bool(VIRTUAL.search(address.interface)),
        not WIFI_OR_ETHERNET.search(address.interface),
        ip not in HOME_NETWORKS,
    )
