"""Where the site listens, and the settings that follow from that."""

import argparse
import ipaddress
import os
import socket
import sys

import psutil

from accordion_site.stack.errors import StackError

EVERY_ADDRESS = {"0.0.0.0", "::"}


def add_address_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument("--port", default=8000, type=port, help="port to listen on (%(default)s)")


def add_public_url_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--public-url", help="the address that visitors use; overrides PUBLIC_URL")


def port(text: str) -> int:
    if not 1 <= (number := int(text)) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return number


def export_address(arguments: list[str]) -> None:
    """Put the options into the environment, where the settings and every child find them."""
    parser = argparse.ArgumentParser(add_help=False)
    add_address_options(parser)
    add_public_url_option(parser)
    options, _ = parser.parse_known_args(arguments)
    host = resolve(options.host)
    url = options.public_url or os.environ.get("PUBLIC_URL")
    if not url and host in EVERY_ADDRESS and not os.environ.get("ALLOWED_HOSTS"):
        os.environ["ALLOWED_HOSTS"] = ",".join([socket.gethostname(), *_own_addresses()])
    os.environ["PUBLIC_URL"] = url = url or local_url(options.host, options.port)
    # The site speaks plain HTTP, so HTTPS means a proxy; on loopback no visitor can go around it.
    behind_proxy = url.lower().startswith("https:") and ipaddress.ip_address(host).is_loopback
    if behind_proxy and not os.environ.get("TRUSTED_PROXIES"):
        os.environ["TRUSTED_PROXIES"] = "1"


def resolve(host: str) -> str:
    """The numeric address, IPv4 if there is one: the web server takes no names."""
    try:
        return str(min(socket.getaddrinfo(host, None), key=lambda found: found[0])[4][0])
    except (OSError, UnicodeError) as error:
        raise StackError(f"--host {host} is not an address of this machine: {error}") from error


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def check_free(host: str, port: int) -> None:
    """The web processes share their port, so they would not notice another site that does too."""
    _bind(host, port, reuse_port=False).close()


def listen(host: str, port: int, processes: int) -> list[socket.socket]:
    """A socket for each web process. Only Linux spreads connections evenly over several."""
    if sys.platform != "linux":
        return [_bind(host, port, reuse_port=False)] * processes
    check_free(host, port)
    return [_bind(host, port, reuse_port=True) for _ in range(processes)]


def _bind(host: str, port: int, *, reuse_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port),
            family=family,
            backlog=1024,
            reuse_port=reuse_port,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        raise StackError(
            f"Cannot listen on {host} port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with --port or --host."
        ) from error


def _own_addresses() -> list[str]:
    found = (address for addresses in psutil.net_if_addrs().values() for address in addresses)
    return [address.address for address in found if address.family == socket.AF_INET]
