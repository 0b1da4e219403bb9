"""Which addresses the server may listen on."""

from ipaddress import ip_address

from evaluators.errors import InputError
from secondread.server.signin import SignIn


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def require_safe(host: str, sign_in: SignIn | None) -> None:
    """Raise if other machines could get in without sign-in, or if sign-in could not work."""
    if sign_in is None and not is_loopback(host):
        raise InputError(
            f"{host} would open your documents to other machines. Configure sign-in, or use 127.0.0.1."
        )
    if sign_in:
        sign_in.require_ready()


def local_url(host: str, port: int) -> str:
    """Return the URL at which this machine reaches a server that listens on `host`."""
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{reachable}]' if ':' in reachable else reachable}:{port}"
