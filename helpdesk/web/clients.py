"""Who a request comes from, for rate limits and for counting each question once."""

import re
import secrets
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from flask import request, session

from helpdesk.web.current import desk

THIS_MACHINE, BEHIND_A_PROXY = "this machine", "behind a proxy"
_IPV6_PREFIX = 64  # one customer has a whole such network
_ADDRESS = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+|(.*)", re.S)  # some proxies add the port
_PROXY_HEADERS = ("X-Forwarded-For", "X-Real-IP", "X-Forwarded-Proto", "X-Forwarded-Host", "Forwarded", "Via")


def address() -> str:
    """The client's address or IPv6 network. Where that is unknown, one of the two names above."""
    peer = _normalised(request.remote_addr or "")
    if peer != THIS_MACHINE or desk().settings.proxies:
        return peer
    # Only a program on this machine can have added these, so a proxy that nobody declared is believed too.
    if forwarded := request.headers.get("X-Forwarded-For") or request.headers.get("X-Real-IP"):
        return _normalised(forwarded.rpartition(",")[2].strip())
    is_proxied = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        map(request.headers.get, _PROXY_HEADERS)
    )
    return BEHIND_A_PROXY if is_proxied else THIS_MACHINE


def browser() -> str:
    """A random id in the browser's cookie."""
    return session.setdefault("browser", secrets.token_urlsafe(12))


def _normalised(text: str) -> str:
    found = _ADDRESS.fullmatch(text)
    with suppress(ValueError):
        parsed = ip_address(found[found.lastindex or 0] if found else "")
        parsed = (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed
        if parsed.is_loopback:
            return THIS_MACHINE
        return str(
            ip_network((int(parsed), _IPV6_PREFIX), strict=False)
            if parsed.version == 6 and int(parsed) >> 32
            else parsed
        )
    return BEHIND_A_PROXY
