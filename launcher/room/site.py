"""What a room answers over plain HTTP: its page, and the game's files to those who are in."""

import asyncio
import gzip
from http import HTTPStatus
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from launcher.room.door import Door, is_our_host, is_our_origin
from launcher.room.files import Files, cue_wav
from launcher.room.translation import _

PAGE_POLICY = "frame-ancestors 'none'"  # only a header can say this; the page has the rest
FILE_CACHE = "private, max-age=86400"


class Site:
    """Answers requests. Only a path's end counts, since a proxy may pass on its own folder."""

    def __init__(self, door: Door, page: bytes, files: Files, url: str | None) -> None:
        self._door, self._files, self._url = door, files, url
        self._page, self._small_page = page, gzip.compress(page)
        self._readings: dict[tuple[str, bool], asyncio.Task[bytes | None]] = {}

    async def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """Give the response, or None if the request may open a socket."""
        host = _header(request, "Host") or ""
        if not is_our_host(host, self._url):
            return _wrong_address(HTTPStatus.FORBIDDEN)
        path, _mark, query = request.path.partition("?")
        match path.split("/"):
            case [*_folders, "socket"]:
                if is_our_origin(_header(request, "Origin"), host, self._url):
                    return None
                return _wrong_address(HTTPStatus.FORBIDDEN)
            case [*_folders, "files", key, name]:
                downloads, name = self._door.downloads(key), unquote(name)
                if downloads and (self._files.has_file(name) or self._files.has_cue(name)):
                    await downloads.acquire()
                    end = asyncio.create_task(socket.wait_closed())
                    end.add_done_callback(lambda _end: downloads.release())
                    return await self._file(name, wants_wav=query == "wav")
            case [*_folders, ""]:
                return self._page_for(request)
        return _wrong_address(HTTPStatus.NOT_FOUND)

    async def _file(self, name: str, wants_wav: bool) -> Response:
        """Give a file or a cue. A file is slow to convert, so that is done once for everyone."""
        if self._files.has_file(name):
            if (name, wants_wav) not in self._readings:
                reading = asyncio.to_thread(self._files.read, name, wants_wav)
                self._readings[name, wants_wav] = asyncio.create_task(reading)
            # Without the shield, one visitor who gives up would cancel it for all.
            body = await asyncio.shield(self._readings[name, wants_wav])
        else:
            body = await asyncio.to_thread(cue_wav, name)
        if body is None:
            return _error(HTTPStatus.NOT_FOUND, _("The host can no longer read this file."))
        return _response(HTTPStatus.OK, body, "application/octet-stream", cache=FILE_CACHE)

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


def _wrong_address(status: HTTPStatus) -> Response:
    return _error(status, _("Use the address that the host shows."))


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
