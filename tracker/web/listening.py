"""The socket that the server listens on, and the address at which people reach it."""

import errno
import socket
from ipaddress import ip_address

from tracker.base.errors import Refused, quoted
from tracker.base.networks import THIS_MACHINE, private_addresses

_TAKEN = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None))
_NOT_ALLOWED = (errno.EACCES, getattr(errno, "WSAEACCES", None))


def listen(host: str, port: int) -> socket.socket:
    """A name is not looked up: that can take long, and says what is served to whoever answers."""
    text = host.strip().strip("[]")
    if text.lower() == "localhost":
        text = THIS_MACHINE
    try:
        address = ip_address(text)
    except ValueError:
        raise Refused(f"{quoted(host)} is no IP address. Give one of this machine's: {_own_addresses()}.") from None
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno in _TAKEN:
            raise Refused(
                f"Port {port} is taken, perhaps by a Miscast that is serving already. Stop that, or use another port."
            ) from error
        if error.errno in _NOT_ALLOWED:
            raise Refused(f"This account may not use port {port}. Use another port, above 1023.") from error
        raise Refused(
            f"Cannot listen on {address}. Give one of this machine's addresses: {_own_addresses()}."
        ) from error


def url_of(host: str, port: int) -> str:
    """For a socket on every address, it is that of the likeliest network."""
    if host == "0.0.0.0":
        host = next(iter(private_addresses()), THIS_MACHINE)
    elif host == "::":
        host = "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _own_addresses() -> str:
    return ", ".join([THIS_MACHINE, *private_addresses()])
