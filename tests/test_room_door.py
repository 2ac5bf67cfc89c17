"""Who gets into a room, over real sockets on the loopback."""

import gzip
import io
import socket
import time
from urllib.parse import quote

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed, InvalidStatus

from launcher.contract.sounds import note
from launcher.room import door, files
from launcher.room.messages import Gone, Hello
from tests.caller import EmptyRoom, get
from tests.driver import EXAMPLES


@pytest.fixture
def room(monkeypatch, capfd):
    monkeypatch.setattr(door, "WRONG_CODE_SECONDS", 0)
    with EmptyRoom() as room:
        yield room
    assert capfd.readouterr().err == ""


def test_the_code_lets_in_however_it_is_typed(room):
    shown = room.server.code
    for typed in shown, shown.lower(), shown.replace(" ", "-"), f" {shown.replace(' ', '')}\n":
        assert room.call().hello(name="Zoé", code=typed) == "Admitted"


def test_a_wrong_code_is_refused_and_the_room_hears_nothing_of_it(room):
    code = room.server.door.code
    for typed in "AAAAAA", code[:-1], code + "B", "é", " ":
        assert room.call().hello(name="Zoé", code=typed) == "code"
    assert room.server.take() == []


def test_nothing_counts_before_hello(room):
    caller = room.call()
    caller.send("KeyDown", names=["Left"])
    assert caller.receive() == {"kind": "Refused", "reason": "message"}
    assert room.server.take() == []


def test_guessing_on_many_connections_is_no_faster(room):
    guessers = [room.call() for _ in range(12)]
    start = time.monotonic()
    for guesser in guessers:
        guesser.send("Hello", code="AAAAAA")
    assert {guesser.receive()["reason"] for guesser in guessers} == {"code"}
    assert time.monotonic() - start >= 11 / door.GUESSES_A_SECOND


def test_a_guesser_does_not_lock_out_those_with_the_same_address(room):
    for _ in range(20):
        room.call().send("Hello", code="AAAAAA")
    assert room.call().hello(code=room.server.code) == "Admitted"


def test_a_token_does_not_wait_behind_guesses(room, monkeypatch):
    token = room.call().join().token
    monkeypatch.setattr(door, "GUESSES_A_SECOND", 0.001)
    room.call().send("Hello", code="AAAAAA")
    assert room.call().hello(token=token) == "Admitted"


def test_too_many_strangers_cost_the_oldest_its_place_and_no_visitor_theirs(room, monkeypatch):
    monkeypatch.setattr("launcher.room.server.MOST_STRANGERS", 3)
    monkeypatch.setattr("launcher.room.server.HELLO_SECONDS", 60)
    visitor, connection = room.join()
    strangers = [room.plain_socket() for _ in range(3)]
    room.join()
    assert strangers[0].recv(1) == b""
    visitor.press("Left")
    assert room.next_event()[0] is connection


def test_behind_a_proxy_a_flood_costs_only_its_own_address(monkeypatch):
    monkeypatch.setattr("launcher.room.server.MOST_STRANGERS", 4)
    with EmptyRoom(url="https://school.test/") as room:
        pupil = room.call(additional_headers={"X-Forwarded-For": "192.0.2.1"})
        for claimed in range(8):
            room.call(additional_headers={"X-Forwarded-For": f"192.0.2.{claimed}, 192.0.2.99"})
        assert pupil.hello(code=pupil.code) == "Admitted"


def test_a_connection_that_never_says_hello_is_ended(room, monkeypatch):
    monkeypatch.setattr("launcher.room.server.HELLO_SECONDS", 0.3)
    without_request, without_hello = room.plain_socket(), room.call()
    assert without_request.recv(1) == b""
    with pytest.raises(ConnectionClosed):
        without_hello.receive()


def test_each_visitor_has_a_token_of_their_own(room):
    assert room.call().join().token != room.call().join().token


def test_a_token_takes_over_from_its_earlier_connection(room):
    first, old = room.join()
    second = room.call()
    second.hello(token=first.token)
    assert first.wait_for("Refused")["reason"] == "replaced"
    assert room.next_event() == (old, Gone())
    new, hello = room.next_event()
    assert (new.token, hello) == (old.token, Hello(token=old.token))


def test_a_locked_room_lets_in_only_those_who_come_back(room):
    token = room.call().join().token
    room.server.door.locked = True
    assert room.call().hello(code=room.server.code) == "locked"
    assert room.call().hello(token=token) == "Admitted"


def test_a_full_room_says_so_and_still_lets_a_visitor_reload(room, monkeypatch):
    monkeypatch.setattr(door, "MOST_VISITORS", 1)
    token = room.call().join().token
    assert room.call().hello(code=room.server.code) == "full"
    assert room.call().hello(token=token) == "Admitted"


def test_a_removed_visitor_is_told_and_their_token_is_worthless(room):
    caller, connection = room.join()
    connection.close("removed")
    room.server.door.forget(connection.token)
    assert caller.wait_for("Refused")["reason"] == "removed"
    assert room.call().hello(token=caller.token) == "token"


def test_a_token_that_is_forgotten_just_after_its_check_is_not_given_a_new_one():
    with pytest.raises(door.Refusal, match="token"):
        door.Door().admit(Hello(token="forgotten", code="AAAAAA"), others=0)


@pytest.mark.parametrize("origin", ["https://other.test", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_cannot_connect(room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        room.call(additional_headers={"Origin": origin})


def test_the_rooms_own_page_can_connect(room):
    caller = room.call(origin=room.url.rstrip("/"))
    assert caller.hello(code=caller.code) == "Admitted"


@pytest.mark.parametrize("host", ["other.test", "127.0.0.1.other.test:80", "[", ""])
@pytest.mark.parametrize("path", ["", "socket"])
def test_another_sites_name_pointed_at_this_machine_gets_nothing(room, host, path):
    assert get(room.url + path, Host=host, Origin=f"http://{host}")[0] == 403


def test_the_page_is_served_under_the_machines_own_names(room):
    for host in "localhost:80", "[::1]:80", socket.gethostname().upper():
        assert get(room.url, Host=host) == (200, room.PAGE)


def test_the_page_is_compressed_for_a_browser(room):
    assert gzip.decompress(get(room.url, **{"Accept-Encoding": "gzip, br"})[1]) == room.PAGE


def test_only_offered_files_are_served_and_only_to_a_visitor(room, tmp_path):
    room.server.files.drawn |= {"1.png": tmp_path / "ship.png", "2.png": tmp_path / "deleted.png"}
    (tmp_path / "ship.png").write_bytes(b"picture")
    (tmp_path / "answers.txt").write_text("secret")
    caller = room.call().join()
    assert caller.token not in caller.files
    for _ in range(door.MOST_DOWNLOADS + 1):
        assert get(caller.files + "1.png") == (200, b"picture")
    for name in "2.png", "ship.png", "answers.txt", "..%2Fanswers.txt", str(tmp_path / "ship.png"):
        assert get(caller.files + name)[0] == 404
    assert get(f"{room.url}files/{'0' * 32}/1.png")[0] == 404
    room.server.door.forget(caller.token)
    assert get(caller.files + "1.png")[0] == 404


def test_a_picture_loses_its_notes_and_is_converted_once_for_all(room, tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "Mme Host"  # the artist
    Image.new("RGB", (4, 2)).save(photo := tmp_path / "photo.jpg", exif=exif)
    name = room.server.files.name_of(photo)
    _status, body = get(room.call().join().files + name)
    assert b"Mme Host" in photo.read_bytes()
    assert b"Mme Host" not in body
    assert Image.open(io.BytesIO(body)).size == (4, 2)
    photo.unlink()
    assert get(room.call().join().files + name) == (200, body)


def test_a_file_that_a_game_calls_a_sound_is_served_only_if_it_is_one(room, tmp_path):
    (answers := tmp_path / "answers.ogg").write_text("secret")
    folder, name_of = room.call().join().files, room.server.files.name_of_sound
    assert get(folder + name_of(answers))[0] == 404
    tune = name_of(EXAMPLES / "media" / "space.ogg")
    assert get(folder + tune)[1].startswith(b"OggS")
    assert get(folder + tune + "?wav")[1].startswith(b"RIFF")


def test_the_host_computes_only_the_notes_that_were_lately_played(room, monkeypatch):
    monkeypatch.setattr(files, "MOST_NOTES", 1)
    folder = room.call().join().files
    old, new, unplayed = (note(hertz, 0.1) for hertz in (440, 550, 660))
    for name in old, new:
        room.server.files.name_of_sound(name)
    statuses = [get(folder + quote(name))[0] for name in (old, new, unplayed, "click")]
    assert statuses == [404, 200, 404, 200]


def test_bad_requests_print_nothing_and_harm_nobody(room):
    for request in (
        b"\x16\x03\x01\x02\x00\r\n\r\n",  # https:// typed in place of http://
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nhi",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nHost: other.test\r\n\r\n",
        b"GET /socket HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET /files/%ff/%00 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: \xff\r\n\r\n",
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n",
    ):
        stranger = room.plain_socket()
        stranger.sendall(request)
        assert b" 200 " not in stranger.recv(20)
    assert get(room.url) == (200, room.PAGE)
