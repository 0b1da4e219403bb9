"""A server with sign-in, a real OpenID Connect provider, and the proxy that the manual describes."""

import json
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from oidc_provider_mock import User, run_server_in_thread

from tests.serving import ROOT, Server, until

LEAD, REVIEWER, STRANGER = (f"{name}@firm.example" for name in ("lead", "reviewer", "stranger"))
SECRETS = {"SECONDREAD_CLIENT_SECRET": "for tests", "SECONDREAD_COOKIE_SECRET": "for tests " * 4}
AUTH = {"client_id": "second-read", "leads": [LEAD.upper()], "reviewers": [REVIEWER]}


@contextmanager
def provider():
    """Give the address at which it describes itself."""
    users = [User(sub=address, claims={"email": address}) for address in (LEAD, REVIEWER, STRANGER)]
    with run_server_in_thread(user_claims=users) as running:
        yield f"http://127.0.0.1:{running.server_port}/.well-known/openid-configuration"


def server_with_sign_in(folder, discovery, url=None):
    server = Server(folder / "db.duckdb", env={"SECONDREAD_CONFIG": str(folder / "config.yaml"), **SECRETS})
    auth = AUTH | {"url": url or server.url, "provider": discovery}
    (folder / "config.yaml").write_text(json.dumps({"auth": auth}))
    return server


@contextmanager
def nginx(folder, port, server):
    """Run the block in docs/team.md, with only its ports and its certificate's folder changed."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (program and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    files = ["-keyout", folder / "review.key", "-out", folder / "review.crt"]
    certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*certificate, *files], check=True, capture_output=True)
    [site] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "team.md").read_text("utf-8"), re.S)
    here = {"listen 443": f"listen 127.0.0.1:{port}", "http://127.0.0.1:8501": server.url, "/etc/ssl": folder}
    for documented, actual in here.items():
        assert documented in site
        site = site.replace(documented, str(actual))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )

    def listens():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            until(listens)
            yield
        finally:
            process.kill()
