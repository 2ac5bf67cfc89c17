"""A real nginx on the loopback, which serves a room over HTTPS with a certificate of its own."""

import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.caller import PATIENCE

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {locations}
    }}
}}
"""
LOCATION = """
location /room/ {
    proxy_pass http://127.0.0.1:8000/;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_set_header X-Forwarded-For $remote_addr;
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, locations):
    """Run nginx with these `location` blocks. Yields an SSL context that trusts it."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program or not shutil.which("openssl"):
        pytest.skip("needs nginx and openssl")
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
        " -keyout key.pem -out certificate.pem -subj /CN=room -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, locations=locations))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (folder / "nginx.pid").exists():  # written once it listens
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.01)
            yield ssl.create_default_context(cafile=folder / "certificate.pem")
        finally:
            process.terminate()
