"""A web site on the loopback, which serves pages with the headers that strict sites add."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    def __init__(self):
        pages = self._pages = {}

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                content, headers = pages.get(self.path, (b"", {}))
                self.send_response(200)
                for name, value in {"Content-Type": "text/html", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                with suppress(ConnectionError):  # the visitor has left
                    self.wfile.write(content)

            def log_message(self, *_details):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever).start()

    def upload(self, path, content, headers=None):
        """Serve these bytes at this path, and give the whole address."""
        self._pages[path] = content, headers or {}
        return f"http://127.0.0.1:{self._server.server_port}{path}"

    def close(self):
        self._server.shutdown()
        self._server.server_close()
