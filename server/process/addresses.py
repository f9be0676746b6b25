"""Reads `--proxy` and `--cors`. A value that could never match is refused, since nothing else would tell."""

import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

import httpx

from tactics.domain.errors import BadInput, quoted

Network = IPv4Network | IPv6Network

_MAPPED = IPv6Network("::ffff:0:0/96")
"""How IPv4 peers appear to a socket that listens on both kinds of address."""
_HOST_NAME = re.compile(r"([\w-]+\.)*(?!0x)[a-z][\w-]*\.?", re.ASCII | re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def trusted_proxies(values: Iterable[str], host: str) -> list[str]:
    """The networks for uvicorn to trust, on a server that listens on `host`."""
    if "*" in (names := _split(values)):
        return ["*"]
    networks = [network for name in names for network in _networks(name)]
    if networks and ":" not in host and all(each.version == 6 for each in networks):
        raise BadInput(f"--proxy: an IPv6 proxy can't reach a server on {host}. Give its IPv4 address.")
    mapped = [f"::ffff:{each[0]}/{96 + each.prefixlen}" for each in networks if each.version == 4]
    return [*map(str, networks), *mapped]


def origins(values: Iterable[str]) -> list[str]:
    """Each in the one form that browsers send."""
    return [site if site == "*" else _origin(site) for site in _split(values)]


def _split(values: Iterable[str]) -> list[str]:
    return [part for value in values for part in value.replace(",", " ").split() or [value]]


def _networks(name: str) -> Iterator[Network]:
    for address in _resolved(name) if _HOST_NAME.fullmatch(name) else [name]:
        try:
            network = ip_network(re.sub(r"^\[|\]$|%[^/]*", "", address))
        except ValueError:
            expected = "an address, a network such as 10.0.0.0/8, or a host name, with no port"
            raise BadInput(f"--proxy: expected {expected}, found {quoted(name)}.") from None
        if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
            network = IPv4Network((network[0].packed[12:], network.prefixlen - 96))
        if network.is_unspecified:
            raise BadInput(f"--proxy: no connection comes from {name}. Give the proxy's own address.")
        yield network


def _resolved(name: str) -> list[str]:
    try:
        return sorted({str(found[4][0]) for found in socket.getaddrinfo(name, None)})
    except (OSError, UnicodeError):
        raise BadInput(f"--proxy: no host is named {quoted(name)}.") from None


def _origin(site: str) -> str:
    if re.fullmatch(r"[a-z][a-z\d+.-]*://[^/?#*@]+/*", site, re.IGNORECASE):
        with suppress(httpx.InvalidURL, ValueError):
            url = httpx.URL(site.lower())
            host = url.raw_host.decode()
            if url.scheme in _DEFAULT_PORTS and not _HOST_NAME.fullmatch(host):
                host = f"[{ip_address(host)}]" if ":" in host else str(ip_address(host))
            if url.port in (None, _DEFAULT_PORTS.get(url.scheme)):
                return f"{url.scheme}://{host}"
            if url.port in range(1, 2**16):
                return f"{url.scheme}://{host}:{url.port}"
    raise BadInput(f"--cors: expected * or an origin such as https://example.org, found {quoted(site)}.")
