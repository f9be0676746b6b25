"""A real nginx on loopback, with the guide's configuration and a certificate of its own."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests import ROOT
from tests.needs import missing
from tests.server.cluster import free_port
from tests.server.stage import eventually


def from_the_guide(language):
    guide = (ROOT / "docs" / "guides" / "run-a-server.md").read_text("utf-8")
    [block] = re.findall(rf"```{language}\n(.*?)```", guide, re.S)
    return block


@contextmanager
def nginx(folder, one, other):
    """Gives its URL. Its certificate is `tactics.pem` in the folder."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    program = program or missing("nginx", "`apt-get install nginx-light` or `brew install nginx`")
    block, port = from_the_guide("nginx"), free_port()
    for theirs, ours in {
        "10.0.0.11:8000": f"127.0.0.1:{one.port}",
        "10.0.0.12:8000": f"127.0.0.1:{other.port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl": str(folder),
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{block} }}")
    _write_certificate(folder)
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() is not None or _listens(port))
            assert process.poll() is None
            yield f"https://127.0.0.1:{port}"
        finally:
            process.kill()


def _listens(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True


def _write_certificate(folder):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "tactics.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "tactics.key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
