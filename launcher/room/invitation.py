"""What visitors need to come in, as the window and the terminal both show it."""

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno

from launcher.room.addresses import LOOPBACK, Address, addresses
from launcher.room.server import Server
from launcher.room.translation import _

QUIET_ZONE = 4  # light modules around a QR code, without which cameras miss it
WHITE_ON_BLACK, USUAL_COLORS = "\x1b[97;40m", "\x1b[0m"


def address_to_type(server: Server) -> str:
    """Give the page's URL, less what a browser adds by itself."""
    return server.url.removeprefix("http://").rstrip("/")


def warning(server: Server) -> str:
    """Say why no other device can join, if that is known."""
    if not server.proxy_url and ip_address(urlsplit(server.url).hostname or "").is_loopback:
        return _("Only this computer can open this address.")
    return ""


def other_addresses(server: Server) -> list[Address]:
    """List the addresses at which the room also answers, besides the one that is shown."""
    if server.proxy_url or not ip_address(server.address).is_unspecified:
        return []
    return [address for address in addresses() if server.url_at(address.ip) != server.url]


def advice(server: Server) -> list[str]:
    """List what to try when nobody can join, the likeliest first."""
    if server.proxy_url:
        line = _("Check that the proxy passes requests and WebSockets on to {address}:{port}.")
        return [line.format(address=server.address, port=server.port)]
    firewall = _("Let Python through this computer's firewall, on TCP port {port}.")
    return [
        _("Put every device on the same Wi-Fi or wired network as this computer."),
        firewall.format(port=server.port),
        _("If this computer has several addresses, or a VPN, try another address."),
        _(
            "Guest and school networks often keep devices apart. Turn on a phone's hotspot, "
            "connect everyone to it, and open the room again."
        ),
    ]


def qr_code_in_text(server: Server) -> str:
    """Draw the QR code in blocks. It sets its own colours, so that it is never a negative."""
    blocks = io.StringIO()
    segno.make_qr(server.join_url).terminal(blocks, border=QUIET_ZONE, compact=True)
    return "\n".join(WHITE_ON_BLACK + row + USUAL_COLORS for row in blocks.getvalue().splitlines())


def invitation_in_text(server: Server) -> list[str]:
    """Give the lines that invite visitors from a terminal."""
    lines = [
        _("Address: {address}").format(address=address_to_type(server)),
        _("Code: {code}").format(code=server.code),
        _("Link: {link}").format(link=server.join_url),
        warning(server),
        _("Nobody can join?"),
        *(f"- {line}" for line in advice(server)),
        *(
            _("Another address: {address}").format(address=f"{ip}:{server.port} ({interface})")
            for ip, interface in other_addresses(server)
            if ip != LOOPBACK
        ),
    ]
    return [line for line in lines if line]
