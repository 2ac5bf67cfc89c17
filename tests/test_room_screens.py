"""A room at the window: Invite, the invitation, the visitors, and every screen at every size."""

import json
import shutil
import socket
import sys
from collections import defaultdict

import pytest
from PIL import Image
from Xlib import X

from launcher import start
from launcher.cli.window import new_app
from launcher.contract.record import Challenge
from launcher.host.challenges import encoded
from launcher.loading.resolve import Request
from launcher.room import invitation, opening
from launcher.room.addresses import Address
from launcher.room.door import Refusal
from launcher.room.translation import _
from launcher.ui import events
from tests import tour_everyone, tour_together
from tests.caller import Caller
from tests.driver import CATCH, EXAMPLES, ROOT, Driver, run
from tests.room_window import hosted
from tests.test_small_screens import faults_of
from tests.walk import screens_in

CLASS = [
    f"{name} {letter}." for name in ["Inès", "Mohamed", "Zoé"] for letter in "ABCDEFGHIJKLMNOPQRST"
]
NETWORKS = [Address("192.168.1.20", "wlan0"), Address("10.8.0.2", "tun0")]


@pytest.fixture
def host(user):
    """A user whose Invite opens a real room, on the loopback."""
    user.app = new_app(user.session, "127.0.0.1", 0)
    user.settle()
    yield user
    user.app.close()


@pytest.fixture
def challenge_file(tmp_path):
    file = tmp_path / "challenge.json"
    file.write_bytes(encoded(Challenge.of(start("tetris", seed=1).record(), "Monday")))
    return file


def on_two_networks(fake, monkeypatch):
    monkeypatch.setattr(invitation, "addresses", lambda: NETWORKS)
    fake.server.address, fake.server.url = "0.0.0.0", fake.server.url_at(NETWORKS[0].ip)


def is_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex((server.address, server.port)) == 0


def test_invite_opens_a_room_for_the_chosen_mode_until_its_screen_is_left(host):
    host.choose("tetris")
    host.click("mode sprint", "invite")
    server = host.top.room.server
    assert "Tetris · Sprint" in host.text
    assert server.code in host.text
    assert is_listening(server)
    host.keys("Escape")
    assert host.screen == "Menu"
    assert not is_listening(server)


def test_a_challenges_screen_invites_to_that_challenge(host, challenge_file):
    host.send(events.Drop(challenge_file))
    host.click("invite")
    assert "Game: Monday" in host.text


def test_invite_says_why_a_room_cannot_open(user):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        user.app = new_app(user.session, "127.0.0.1", taken.getsockname()[1])
        user.click("invite")
    assert "is in use" in user.text


def test_a_room_takes_another_port_if_the_usual_one_is_in_use(user, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(opening, "USUAL_PORT", taken.getsockname()[1])
        room = opening.open_room(user.session, lambda: None, "127.0.0.1")
        room.close()
    assert room.server.port != opening.USUAL_PORT


def test_an_app_that_no_command_has_made_has_no_invite(user):
    assert "invite" not in user.top.compose().buttons


def test_the_menu_imports_nothing_of_the_rooms():
    code = "import sys, launcher.cli.window as w; w.new_app(w.Session()); print(*sys.modules)"
    modules = run(sys.executable, "-c", code, cwd=ROOT, check=True).stdout.split()
    assert [name for name in modules if name.startswith(("launcher.room", "segno"))] == []


def test_an_empty_room_asks_for_no_turn(user):
    hosted(user)
    assert user.due is None


def test_the_invitation_names_sixty_visitors(user):
    fake = hosted(user)
    for name in CLASS:
        fake.join(name)
    assert set(CLASS) <= set(user.text.splitlines())


def test_the_host_chooses_a_game_a_mode_and_a_level(user):
    hosted(user)
    user.click("game", "tetris", "puzzles")
    name, label, _press = user.top.pages.shown()[2]
    user.click(name)
    assert f"Game: Tetris · Puzzles · {label}" in user.text


def test_a_dropped_file_becomes_the_rooms_game_or_says_why_not(user, challenge_file):
    hosted(user)
    user.send(events.Drop(challenge_file))
    assert "Game: Monday" in user.text
    user.send(events.Drop(EXAMPLES / "catch.py"))
    assert "Game: Catch" in user.text
    user.send(events.Drop(challenge_file.with_name("gone.json")))
    assert "gone.json" in user.text


def test_a_game_that_fails_to_start_is_reported_in_the_terminal(user, plugin, capsys):
    failing = "controls=", "prepare=lambda context, player: 1 / 0, controls="
    hosted(user)
    user.send(events.Drop(plugin("faulty.py", CATCH, ('"catch"', '"faulty"'), failing)))
    user.click("everyone")
    assert "ZeroDivisionError" in user.text
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_visitors_follow_the_host_from_one_game_and_way_to_another(user):
    zoe = hosted(user, Request("tetris", "marathon")).join("Zoé")
    user.click("everyone", "back")
    user.top.choose(Request("snake", "arena"))
    user.click("together", "start")
    assert zoe.visitor.table.round.game.name == "snake"


def test_a_round_goes_on_under_the_invitation_and_without_the_focus(user):
    zoe = hosted(user, Request("tetris", "marathon")).join("Zoé")
    user.click("everyone", "start")
    user.wait(1)
    user.click("invitation")
    user.look_away()
    user.wait(4)
    assert user.top.room.server.code in user.text
    assert zoe.visitor.table.round.ticks > 60


def test_the_host_locks_the_room_and_removes_a_visitor(user):
    fake = hosted(user)
    zoe = fake.join("Zoé")
    user.click("lock", "visitors", "remove Zoé")
    user.agree("Remove")
    assert zoe.connection.reason == "removed"
    with pytest.raises(Refusal):
        fake.join("Zoé")


def test_another_address_changes_the_link_and_sends_nobody_away(user, monkeypatch):
    fake = hosted(user)
    on_two_networks(fake, monkeypatch)
    zoe = fake.join("Zoé")
    user.click("advice", "Another address", "10.8.0.2")
    assert "10.8.0.2:8000" in user.text
    assert zoe.visitor.is_present


def test_the_terminal_lists_the_other_addresses(user, monkeypatch):
    fake = hosted(user)
    on_two_networks(fake, monkeypatch)
    lines = invitation.invitation_in_text(fake.server)
    assert (lines[0], lines[-1]) == (
        "Address: 192.168.1.20:8000",
        "Another address: 10.8.0.2:8000 (tun0)",
    )


@pytest.mark.parametrize("leaving", [events.KeyDown(("Escape",)), events.Quit()], ids=type)
def test_a_room_with_visitors_only_closes_after_a_question(user, leaving):
    fake = hosted(user)
    fake.join("Zoé")
    user.send(leaving)
    assert "1 visitor will have to leave." in user.text
    assert not fake.server.is_closed
    user.keys("Right", "Enter")
    assert fake.server.is_closed


def tour(user, fake, monkeypatch):
    yield "room-empty"
    on_two_networks(fake, monkeypatch)
    visitors = [fake.join(name) for name in ["Marie-Charlotte Dupont", *CLASS[:3]]]
    user.click("game")
    yield "games"
    user.click("snake", "arena", "lock")
    yield "room"
    user.click("lock", "advice")
    yield "advice"
    user.click(_("Another address"))
    yield "addresses"
    visitors[0].leave()
    user.click("back", "visitors")
    yield "visitors"
    visitors[0].come_back()
    user.click("back")
    yield from tour_together.tour(user, fake)
    yield from tour_everyone.tour(user, fake)
    user.click("everyone", "invitation")
    yield "invitation"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_of_room_screen_can_be_read_and_hit_at_every_size(fonts, monkeypatch, language):
    monkeypatch.setenv("BORNE_LANGUAGE", language)
    user, seen, faults = Driver(frame_seconds=0.1), set(), defaultdict(set)
    for stop in tour(user, hosted(user), monkeypatch):
        seen.add(user.screen)
        for viewport, fault in faults_of(user, stop, fonts):
            is_long_name = viewport.is_small and fault == "'Marie-C…Dupont' is cut"  # it may be
            if viewport.kind == "window" and not is_long_name:  # a page has no room
                faults[f"{user.screen}: {fault}"].add((stop, viewport.width, viewport.height))
    assert not faults, "\n".join(f"{fault} {min(places)}" for fault, places in faults.items())
    assert seen >= screens_in("launcher.room.screens")


def test_the_real_window_shows_a_qr_code_and_serves_visitors_while_it_is_hidden(desk, tmp_path):
    desk.open("room", "tetris", "--listen", "127.0.0.1", "--port", "0", "--json")
    link = json.loads(desk.process.stdout.readline())["join"]
    size = desk.window.get_geometry()
    pixels = desk.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF).data
    Image.frombytes("RGB", (size.width, size.height), pixels, "raw", "BGRX").save(
        tmp_path / "a.png"
    )
    desk.window.unmap()
    desk.display.sync()
    with Caller(link) as caller:
        assert caller.join().wait_for("Status")["text"]
    if not shutil.which("zbarimg"):
        pytest.skip("needs zbar-tools to read the QR code")
    assert run("zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "a.png").stdout.strip() == link
