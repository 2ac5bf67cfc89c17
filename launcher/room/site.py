"""What a room answers over plain HTTP: its page, and the game's files to those who are in."""

import asyncio
import gzip
import mimetypes
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from launcher.room.door import Door, is_our_host, is_our_origin
from launcher.room.translation import _

PAGE_POLICY = (
    "default-src 'self' data: blob:; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline';"
    " connect-src 'self' data: blob: ws: wss:; frame-ancestors 'none'"
)


class Site:
    """Answers requests. Only a path's end counts, since a proxy may pass on its own folder."""

    def __init__(self, door: Door, page: bytes, files: Mapping[str, Path], url: str | None) -> None:
        self._door, self._files, self._url = door, files, url
        self._page, self._small_page = page, gzip.compress(page)

    async def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """Give the response, or None if the request may open a socket."""
        host = _header(request, "Host") or ""
        if not is_our_host(host, self._url):
            return _error(HTTPStatus.FORBIDDEN, _("Use the address that the host shows."))
        match request.path.partition("?")[0].split("/"):
            case [*_folders, "socket"]:
                if is_our_origin(_header(request, "Origin"), host, self._url):
                    return None
                return _error(HTTPStatus.FORBIDDEN, _("Use the address that the host shows."))
            case [*_folders, "files", key, name]:
                downloads, path = self._door.downloads(key), self._files.get(unquote(name))
                if downloads and path:
                    await downloads.acquire()
                    end = asyncio.create_task(socket.wait_closed())
                    end.add_done_callback(lambda _end: downloads.release())
                    return await asyncio.to_thread(_file, path)
            case [*_folders, ""]:
                return self._page_for(request)
        return _error(HTTPStatus.NOT_FOUND, _("Use the address that the host shows."))

    def _page_for(self, request: Request) -> Response:
        takes_gzip = "gzip" in (_header(request, "Accept-Encoding") or "")
        body = self._small_page if takes_gzip else self._page
        response = _response(HTTPStatus.OK, body, "text/html; charset=utf-8")
        response.headers["Content-Security-Policy"] = PAGE_POLICY
        if takes_gzip:
            response.headers["Content-Encoding"] = "gzip"
        return response


def _header(request: Request, name: str) -> str | None:
    """Give a header's value. If it stands twice, they are joined, and so match nothing."""
    return ", ".join(request.headers.get_all(name)) if name in request.headers else None


def _file(path: Path) -> Response:
    try:
        body = path.read_bytes()
    except OSError:
        return _error(HTTPStatus.NOT_FOUND, _("The host can no longer read this file."))
    kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    return _response(HTTPStatus.OK, body, kind, cache="private, max-age=86400")


def _error(status: HTTPStatus, text: str) -> Response:
    return _response(status, text.encode(), "text/plain; charset=utf-8")


def _response(status: HTTPStatus, body: bytes, kind: str, cache: str = "no-store") -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Cache-Control": cache,
        "Connection": "close",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
