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

from launcher.contract.errors import UserError
from launcher.contract.sounds import CUE_RATE, cue_samples, file_samples, is_cue
from launcher.room.door import Door, is_our_host, is_our_origin
from launcher.room.translation import _
from launcher.ui.events import Sound
from launcher.web.packing.conversions import as_wav

PAGE_POLICY = "frame-ancestors 'none'"  # only a header can say this; the page has the rest
FILE_CACHE = "private, max-age=86400"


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
        path, _mark, query = request.path.partition("?")
        match path.split("/"):
            case [*_folders, "socket"]:
                if is_our_origin(_header(request, "Origin"), host, self._url):
                    return None
                return _error(HTTPStatus.FORBIDDEN, _("Use the address that the host shows."))
            case [*_folders, "files", key, name]:
                downloads, name = self._door.downloads(key), unquote(name)
                if downloads and (wanted := name if is_cue(name) else self._files.get(name)):
                    await downloads.acquire()
                    end = asyncio.create_task(socket.wait_closed())
                    end.add_done_callback(lambda _end: downloads.release())
                    if isinstance(wanted, Path) and query != "wav":
                        return await asyncio.to_thread(_file, wanted)
                    return await asyncio.to_thread(_wav, wanted)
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
    return _response(HTTPStatus.OK, body, kind, cache=FILE_CACHE)


def _wav(sound: Sound) -> Response:
    """Give a cue, a note or a sound file in the plain form that every browser plays."""
    try:
        samples = cue_samples(sound) if isinstance(sound, str) else file_samples(sound, 1, CUE_RATE)
    except UserError:
        return _error(HTTPStatus.NOT_FOUND, _("The host can no longer read this file."))
    return _response(HTTPStatus.OK, as_wav(samples), "audio/wav", cache=FILE_CACHE)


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
