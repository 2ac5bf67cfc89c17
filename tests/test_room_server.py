"""A room's port and its connections: slow, dead and talkative ones."""

import gc
import socket
import threading
import time
import weakref
from contextlib import suppress

import pytest
from ifaddr import IP, Adapter
from websockets.exceptions import ConnectionClosed

from launcher.contract.errors import UserError
from launcher.room import connection as limits
from launcher.room.addresses import addresses, clean_url
from launcher.room.messages import Beat, Frame, Gone, Sounds
from launcher.room.server import Server
from launcher.ui.events import KeyDown, KeyUp
from tests.caller import PATIENCE, EmptyRoom


@pytest.fixture
def room(capfd):
    with EmptyRoom() as room:
        yield room
    assert capfd.readouterr().err == ""


def frame(number):
    return Frame(width=10, height=10, strokes=[number])


def stall(caller):
    """Have a caller answer no ping, like a phone out of range, until the event is set."""
    goes_on = threading.Event()
    receive = caller.socket.protocol.receive_data

    def receive_later(data):
        goes_on.wait(PATIENCE)
        receive(data)

    caller.socket.protocol.receive_data = receive_later
    return goes_on


def test_the_room_gets_a_visitors_messages_in_order_then_their_leaving(room):
    caller, connection = room.join()
    caller.press("Left")
    caller.close()
    for message in KeyDown(("Left",)), KeyUp(("Left",)), Gone():
        assert room.next_event() == (connection, message)


def test_small_frames_are_not_held_back_to_fill_a_packet(room):
    _caller, connection = room.join()
    tcp = connection._socket.transport.get_extra_info("socket")
    assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_slow_visitor_skips_to_the_newest_frame_and_delays_nobody(room):
    slow, to_slow = room.join()
    quick, to_quick = room.join()
    goes_on = stall(slow)
    for number in range(50):
        to_slow.send_frame(frame(number))
        to_quick.send_frame(frame(number))
        assert quick.wait_for("Frame")["strokes"] == [number]
    assert to_slow.is_behind
    goes_on.set()
    received = []
    while 49 not in received:
        received += slow.wait_for("Frame")["strokes"]
    assert len(received) <= 2 * limits.FRAMES_A_RECEIPT + 1


def test_a_visitor_for_whom_messages_pile_up_is_let_go(room, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 60)
    slow, connection = room.join()
    goes_on = stall(slow)
    while not connection.is_behind:
        connection.send_frame(frame(0))
        time.sleep(0.002)
    for _ in range(2 * limits.MOST_UNSENT):
        connection.send(Sounds(["click"]))
    assert not connection._unsent
    for _ in range(2 * limits.MOST_UNSENT):
        connection.send(Beat())
    assert room.next_event() == (connection, Gone())
    goes_on.set()


def test_a_vanished_visitor_is_noticed_and_a_quiet_one_stays(room, monkeypatch):
    monkeypatch.setattr(limits, "BEAT_SECONDS", 0.05)
    quiet, _connection = room.join()
    quiet.wait_for("Beat")
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.7)
    vanished, connection = room.join()
    goes_on = stall(vanished)
    assert room.next_event() == (connection, Gone())
    assert room.server.take() == []
    goes_on.set()


def test_each_typed_character_counts_as_a_message(room, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 2)
    caller, _connection = room.join()
    caller.send("Typing", text="a" * 20)
    assert caller.wait_for("Refused")["reason"] == "rate"


def test_too_many_bytes_end_a_connection_even_in_pings(room, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_A_SECOND", 250)
    caller, connection = room.join()
    with suppress(ConnectionClosed):
        for number in range(100):
            caller.socket.ping(f"{number:100}")
    assert room.next_event() == (connection, Gone())


@pytest.mark.parametrize("data", [b"[]", '["Hello",{}]'])
def test_a_bad_message_ends_its_connection_and_never_reaches_the_room(room, data):
    caller, connection = room.join()
    caller.socket.send(data)
    assert room.next_event() == (connection, Gone())


def test_closing_tells_the_visitors_and_frees_the_port(room):
    caller, connection = room.join()
    room.plain_socket()
    room.server.close()
    assert caller.wait_for("Refused")["reason"] == "closed"
    connection.send_frame(frame(0))  # too late, and harmless
    with EmptyRoom(port=room.server.port) as next_room:
        assert next_room.call().hello(token=caller.token) == "token"


def test_nothing_is_kept_of_a_connection_that_has_ended(room):
    caller, connection = room.join()
    kept = weakref.ref(connection._socket)
    caller.close()
    room.wait_for(Gone)
    del connection
    room.join()
    gc.collect()
    assert kept() is None


def test_the_buffers_for_compression_are_freed_though_the_socket_is_still_held(room):
    caller, connection = room.join()
    compression = weakref.ref(connection._socket.protocol.extensions[0])
    caller.close()
    room.wait_for(Gone)
    room.join()
    assert compression() is None


def test_a_busy_port_is_named(room):
    with pytest.raises(UserError, match=f"Port {room.server.port} is in use"):
        EmptyRoom(port=room.server.port)


@pytest.mark.parametrize(
    ("address", "port", "message"),
    [("my pc", 0, "“my pc” is not an address"), ("", 0, "not an"), ("127.0.0.1", 70_000, "65535")],
)
def test_a_bad_address_or_port_is_named(address, port, message):
    with pytest.raises(UserError, match=message):
        Server(address, port, page=b"", wake=print)


@pytest.mark.parametrize(
    ("given", "clean"),
    [
        ("HTTPS://School.test:443/room", "https://school.test/room/"),
        (
            "https://école.test:8443/salle été/",
            "https://xn--cole-9oa.test:8443/salle%20%C3%A9t%C3%A9/",
        ),
        ("http://[::1]", "http://[::1]/"),
    ],
)
def test_a_proxys_url_is_spelled_as_a_browser_does(given, clean):
    assert clean_url(given) == clean


@pytest.mark.parametrize("url", ["", "a.test", "ftp://a.test", "https://a.test:x", "http://a/?b=c"])
def test_a_bad_url_is_named(url):
    with pytest.raises(UserError, match="is not a web address"):
        clean_url(url)


@pytest.mark.parametrize(
    "likeliest_first",
    [
        {
            "wlp3s0": "10.4.0.7",
            "tun0": "192.168.9.2",
            "docker0": "172.17.0.1",
            "eth0": "169.254.1.1",
        },
        {"en0": "172.20.10.2", "bridge100": "192.168.64.1", "utun3": "100.64.0.1"},
        {
            "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.5",
            "Remote NDIS Compatible Device": "10.1.0.5",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
        },
        {},
    ],
)
def test_wifi_and_ethernet_come_before_vpns_containers_and_link_local(likeliest_first, monkeypatch):
    adapters = [
        Adapter(name, name, [IP(("fe80::1", 0, 2), 64, name), IP(ip, 24, name)])
        for name, ip in reversed((likeliest_first | {"lo": "127.0.0.1"}).items())
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert [address.ip for address in addresses()] == [*likeliest_first.values(), "127.0.0.1"]


def test_a_room_that_listens_everywhere_offers_the_likeliest_address(monkeypatch):
    class Listener(socket.socket):
        """It is on the loopback, and says that it is everywhere."""

        def getsockname(self):
            return "0.0.0.0", 8000

    listener = Listener()
    listener.bind(("127.0.0.1", 0))
    adapter = Adapter("wlan0", "wlan0", [IP("192.0.2.7", 24, "wlan0")])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr("launcher.room.server.listen", lambda address, port: listener)
    server = Server("0.0.0.0", 8000, page=b"", wake=print)
    server.close()
    assert server.join_url == f"http://192.0.2.7:8000/?code={server.door.code}"
