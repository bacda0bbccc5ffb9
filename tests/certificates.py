"""Self-signed certificates for the servers that tests start."""

import shutil
import subprocess

import pytest


def self_signed(folder, name):
    """The certificate's file and the key's. `name` is such as DNS:example.org or IP:127.0.0.1."""
    if shutil.which("openssl") is None:
        pytest.skip("OpenSSL is not installed")
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    command = "openssl req -x509 -nodes -days 2 -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    files = ["-addext", f"subjectAltName={name}", "-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    return certificate, key
