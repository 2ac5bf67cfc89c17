"""A room behind an HTTPS reverse proxy."""

from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from launcher.contract.errors import UserError
from launcher.room.messages import Frame, Gone
from launcher.room.opening import open_room
from launcher.ui.events import KeyDown
from tests.caller import Caller, EmptyRoom, get
from tests.nginx import LOCATION, free_port, nginx


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        pytest.param("/room", "", "", id="under a path"),
        pytest.param("/room", "/;", ";", id="the path is passed on"),
        pytest.param("", "/room/ {", "/ { proxy_set_header Host $host;", id="a whole site"),
    ],
)
def test_a_visitor_plays_through_nginx(tmp_path, path, old, new):
    port = free_port()
    site = f"https://127.0.0.1:{port}"
    (tmp_path / "ship.png").write_bytes(b"picture")
    with EmptyRoom(url=site + path) as room:
        room.server.files.drawn["1.png"] = tmp_path / "ship.png"
        location = LOCATION.replace("8000", str(room.server.port)).replace(old, new)
        join_url = room.server.join_url
        with nginx(tmp_path, port, location) as trust:
            assert join_url.startswith(f"{site}{path}/?code=")
            assert get(join_url, trust) == (200, room.PAGE)
            assert get(site + path, trust) == (200, room.PAGE)
            with pytest.raises(InvalidStatus, match="403"):
                Caller(join_url, ssl=trust, origin="https://other.test")
            with Caller(join_url, ssl=trust, origin=site).join() as caller:
                assert get(caller.files + "1.png", trust) == (200, b"picture")
                caller.press("Left")
                connection, _key = room.wait_for(KeyDown)
                connection.send_frame(Frame(width=10, height=10, strokes=["moved"]))
                assert caller.wait_for("Frame")["strokes"] == ["moved"]
            assert room.wait_for(Gone)[0] is connection


def test_the_proxys_name_is_the_only_other_one_that_is_served():
    with EmptyRoom(url="https://school.test/room/") as room:
        assert get(room.url, Host="school.test")[0] == 200
        assert get(room.url, Host="other.test")[0] == 403


def test_behind_a_proxy_a_room_listens_on_the_loopback_unless_told(monkeypatch):
    def refuse(address, port):
        raise UserError(address)

    monkeypatch.setattr("launcher.room.server.listen", refuse)
    with pytest.raises(UserError, match="127.0.0.1"):
        open_room(None, print, url="https://school.test/")


def test_the_manual_gives_the_lines_of_nginx_that_are_tested():
    assert LOCATION in (Path(__file__).parents[1] / "docs" / "rooms.md").read_text("utf-8")
