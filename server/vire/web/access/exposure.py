"""How a server can be reached, and so whether it needs a log-in."""

import ipaddress
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from vire.errors import VireError

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_LOOPBACK = {4: ipaddress.ip_address("127.0.0.1"), 6: ipaddress.ip_address("::1")}
# Bridges to a machine's own containers and guests, which are seldom what is wanted.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "vEthernet")


@dataclass(frozen=True)
class Exposure:
    host: Address = _LOOPBACK[4]
    port: int = 0
    demands_login: bool = False
    public_url: str | None = None
    certificate: Path | None = None
    key: Path | None = None

    @property
    def login(self) -> bool:
        return self.demands_login or not self.host.is_loopback or self.public_url is not None

    @property
    def local_url(self) -> str:
        """For programs on this machine."""
        return self._url(_LOOPBACK[self.host.version] if self.host.is_unspecified else self.host)

    @property
    def url(self) -> str:
        """For a browser on this machine, which holds a certificate to its name."""
        return self.public_url if self.certificate and self.public_url else self.local_url

    @property
    def is_in_the_clear(self) -> bool:
        return self.public_url.startswith("http:") if self.public_url else not self.host.is_loopback

    def addresses(self) -> list[str]:
        """For other machines, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        own = _interfaces(self.host.version) if self.host.is_unspecified else [self.host]
        return [self._url(address) for address in own if not address.is_loopback]

    def _url(self, address: Address) -> str:
        host = f"[{address}]" if address.version == 6 else address
        return f"{'https' if self.certificate else 'http'}://{host}:{self.port}"


ON_LOOPBACK = Exposure()


def checked_exposure(
    host: str, login: bool, public_url: str | None, certificate: Path | None, key: Path | None
) -> Exposure:
    """From the options of `vire serve`. The port is known once it listens."""
    public_url = _site(public_url) if public_url else None
    if key and not certificate:
        raise VireError("--key needs --certificate.")
    if certificate:
        if not (public_url and public_url.startswith("https:")):
            raise VireError("With --certificate, give its name: --public-url https://NAME:PORT.")
        _check_certificate(certificate, key)
    return Exposure(_address(host), 0, login, public_url, certificate, key)


def _address(host: str) -> Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise VireError(
            f"--host takes an IP address of this machine, or 0.0.0.0 for all, not {host!r}. "
            "Give its name with --public-url."
        ) from None


def _site(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not extras:
            return f"{parts.scheme}://{parts.netloc}"
    raise VireError("--public-url must be like https://video.example.org, with no path.")


def _check_certificate(certificate: Path, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise VireError(
            "The certificate and its key must be PEM files that belong together, "
            "and the key must have no password."
        ) from None


def _interfaces(version: int) -> list[Address]:
    """Listening on all IPv6 addresses takes in those of IPv4."""
    families = (socket.AF_INET, socket.AF_INET6) if version == 6 else (socket.AF_INET,)
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (name.startswith(_VIRTUAL), ipaddress.ip_address(each.address))
        for name, own in psutil.net_if_addrs().items()
        for each in own
        if name not in down and each.family in families
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].version))
    return [address for _, address in found if not address.is_link_local]
