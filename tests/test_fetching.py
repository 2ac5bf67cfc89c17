"""Where Pyodide comes from. A server on the loopback stands for the CDN."""

import shutil
import ssl
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import certifi
import pytest

from launcher import UserError
from launcher.storage import folders
from launcher.web.packing import runtime
from launcher.web.packing.runtime import OGG_DECODER, OGG_PACKAGE, PYODIDE, Runtime

LIBRARY, LOADER = "python_stdlib.zip", "pyodide.mjs"
OPENSSL = shutil.which("openssl")


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts the CDN, and gives Pyodide's folder on it. The cache is empty, and there is no npm."""
    servers, served = [], tmp_path / "cdn"
    for package, name in [(PYODIDE, LIBRARY), (PYODIDE, LOADER), (OGG_PACKAGE, OGG_DECODER)]:
        (file := served / package / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(Runtime().read(name))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    monkeypatch.setattr(folders, "cache", lambda: tmp_path / "cache")

    def serve(tls=None):
        server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        scheme = "https" if tls else "http"
        monkeypatch.setattr(runtime, "CDN", f"{scheme}://127.0.0.1:{server.server_port}/")
        return served / PYODIDE

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def npm(serve, tmp_path, monkeypatch):
    """Installs an npm that runs a line of shell."""

    def install(line):
        if sys.platform == "win32":
            pytest.skip("needs a shell")
        (program := tmp_path / "npm").write_text(f"#!/bin/sh\n{line}\n")
        program.chmod(0o755)
        monkeypatch.setattr(shutil, "which", lambda _name: str(program))

    return install


def test_without_npm_it_is_fetched_once_and_again_if_the_cache_is_damaged(serve):
    told, right = [], (serve() / LIBRARY).read_bytes()
    source = Runtime(tell=told.append)
    assert [source.read(LIBRARY), source.read(LIBRARY), len(told)] == [right, right, 1]
    (source.cache / LIBRARY).write_bytes(b"cut short")
    assert (source.read(LIBRARY), len(told)) == (right, 2)


@pytest.mark.parametrize("name", [LIBRARY, "pyodide.asm.mjs"])
def test_a_wrong_or_missing_file_is_not_kept_and_the_message_says_what_to_do(serve, name):
    cdn = serve()
    (cdn / LIBRARY).write_bytes(b"another")
    for source in (Runtime(), Runtime(cdn)):
        with pytest.raises(UserError, match="npm pack pyodide@.*--runtime"):
            source.read(name)
        assert not source.cache.exists()


def test_a_runtime_folder_needs_no_network(serve, monkeypatch):
    folder = serve()
    monkeypatch.setattr(runtime, "CDN", "none:")
    assert Runtime(folder).read(LIBRARY) == (folder / LIBRARY).read_bytes()


def test_a_runtime_folder_without_the_decoder_has_it_fetched(serve):
    assert b"StbVorbis" in Runtime(serve()).read(OGG_DECODER)


@pytest.mark.parametrize(
    "line",
    [
        "echo 'npm error code E403' >&2; exit 1",
        "exit 127",
        "true",
        "echo no > pyodide-$VERSION.tgz",
    ],
)
def test_an_npm_that_fails_is_named_once_and_the_cdn_serves(serve, npm, line):
    cdn, told = serve(), []
    npm(line.replace("$VERSION", runtime.VERSION))
    source = Runtime(tell=told.append)
    for name in (LIBRARY, LOADER):
        assert source.read(name) == (cdn / name).read_bytes()
    assert sum("npm has failed" in message for message in told) == 1


def test_an_npm_that_hangs_is_given_up(serve, npm, monkeypatch):
    cdn = serve()
    npm("exec sleep 600")
    monkeypatch.setattr(runtime, "WAIT_SECONDS", 2)
    assert Runtime().read(LOADER) == (cdn / LOADER).read_bytes()


@pytest.mark.skipif(not OPENSSL, reason="needs openssl")
def test_a_python_with_no_certificates_trusts_certifis_and_no_others(serve, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=cdn -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([OPENSSL, *request.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    cdn = serve(tls)
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    with pytest.raises(UserError, match="CERTIFICATE_VERIFY_FAILED"):
        Runtime().read(LOADER)
    monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    assert Runtime().read(LOADER) == (cdn / LOADER).read_bytes()
