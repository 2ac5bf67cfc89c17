"""Where visitors reach a room: the addresses of this machine's interfaces, or a proxy's URL."""

import errno
import re
import socket
from ipaddress import IPv4Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import ifaddr

from launcher.contract.errors import UserError, shortened
from launcher.room.translation import _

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


def listen(address: str, port: int) -> socket.socket:
    """Open the port, or raise a UserError that says why it cannot be done."""
    try:
        ip = ip_address(LOOPBACK if address == "localhost" else address)
    except ValueError:
        message = _("“{address}” is not an address such as 192.168.1.20.")
        raise UserError(message.format(address=shortened(address))) from None
    if not 0 <= port <= 65535:
        raise UserError(_("A port is a number from 0 to 65535."))
    family = socket.AF_INET if ip.version == 4 else socket.AF_INET6
    try:
        return socket.create_server((str(ip), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port {port} is in use. Choose another with --port, or 0 for any.")
        elif error.errno == errno.EADDRNOTAVAIL:
            message = _("{address} is not an address of this machine, which has: {known}.")
        elif error.errno == errno.EACCES:
            message = _("Port {port} is not allowed. Choose another with --port, or 0 for any.")
        else:
            message = _("The room cannot listen on {address}: {cause}")
        known = ", ".join(known.ip for known in addresses())
        details = {"port": port, "address": ip, "known": known, "cause": error.strerror}
        raise UserError(message.format(**details)) from error


def clean_url(url: str) -> str:
    """Spell a proxy's URL as a browser does, with a final slash, or raise a UserError."""
    try:
        parts = urlsplit(url.strip())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        name = (parts.hostname or "").encode("idna").decode()
        if not name or " " in name or parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError(url)
        host = f"[{name}]" if ":" in name else name
        port = "" if parts.port in (None, usual_port) else f":{parts.port}"
        return f"{parts.scheme}://{host}{port}{quote(parts.path.rstrip('/'), safe='/%')}/"
    except (ValueError, KeyError):
        message = _("“{url}” is not a web address such as https://example.org/room/.")
        raise UserError(message.format(url=shortened(url))) from None
