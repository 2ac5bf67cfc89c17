"""A game's `remember`: when it runs, whom it gets, and that no progress is lost."""

import pytest

from launcher import Session, replay
from launcher.ui import events
from tests.command_line import Window, printed
from tests.driver import borne
from tests.packing import write_page
from tests.visitor import Visitor

PURSE = """
    from launcher import Game, Model, hookimpl

    class Purse(Model):
        ticks_per_second = 10

        def __init__(self, context):
            super().__init__(context)
            self.coins, self.gems = context.setup.get("coins", 0), context.setup.get("gems", 0)

        def press(self, action):
            self.coins += action == "coin"
            self.gems += action == "gem"

        def tick(self):
            pass

    def draw(purse, canvas):
        canvas.text(f"Coins: {purse.coins}.", 99, 99)

    def prepare(context, player):
        return player.memory

    def remember(purse, player):
        player.memory.update(coins=purse.coins, gems=purse.gems)

    @hookimpl
    def borne_games():
        more = {"prepare": prepare, "remember": remember}
        keys = {"coin": ["C"], "gem": ["G"]}
        return [Game("purse", "Purse", Purse, draw, controls=keys, **more)]
"""
WRITING = "player.memory.update(coins=purse.coins, gems=purse.gems)"


@pytest.fixture
def purse(plugin):
    plugin("purse.py", PURSE)


def begin(*arguments):
    return Window("--player", "Zoé", "play", *(arguments or ["purse"]))


def memory(name="Zoé"):
    with Session().player("purse", name) as player:
        return dict(player.memory)


def keep(**values):
    with Session().player("purse", "Zoé") as player:
        player.memory.update(values)


WAYS_OUT = {
    "autosave": lambda user: user.wait(4),
    "pause": lambda user: user.keys("Escape"),
    "menu": lambda user: user.back(),
    "start again": lambda user: user.top.leaving.start_again(),
    "give up": lambda user: user.top.leaving.give_up(),
    "quit": lambda user: user.send(events.Quit()),
    "hidden tab": lambda user: user.send(events.MayClose()),
    "end": lambda user: (user.round.model.end(), user.settle()),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_it_runs_whenever_a_round_is_saved_or_left(purse, way):
    user = begin()
    user.keys("C")
    assert memory() == {}
    WAYS_OUT[way](user)
    assert memory() == {"coins": 1, "gems": 0}


def test_the_next_round_starts_from_it(purse):
    user = begin()
    user.keys("C", "C", "Escape")
    user.click("again")
    assert user.round.model.coins == 2


def test_a_replay_does_not_run_it(purse):
    user = begin()
    user.keys("C")
    assert replay(user.round.record(), user.round.game).model.coins == 1
    assert memory() == {}


@pytest.mark.parametrize("command", ["purse --seed 7", "purse --seat guest", "challenge.json"])
def test_a_round_that_began_from_nothing_keeps_nothing(purse, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed("challenge", "purse", "challenge.json")
    keep(coins=50)
    user = begin(*command.split())
    if user.screen != "Play":
        user.click("play")
    user.keys("C")
    assert user.round.model.coins == 1
    user.wait(4)
    user.app.close()
    assert memory() == {"coins": 50}


def test_an_autosave_leaves_the_writing_to_a_thread_and_only_writes_a_change(purse):
    user, aside = begin(), []
    user.session.history.run_aside = aside.append
    user.keys("C")
    user.wait(4)
    assert memory() == {}
    for work in aside:
        work()
    assert memory()["coins"] == 1
    user.wait(4)
    assert not user.session.roster.has_unsaved_memory


def test_an_older_save_writes_only_what_it_changes(purse):
    user = begin()
    user.keys("C")
    user.wait(4)
    user.back()
    keep(coins=50)
    user.click("play", "resume")
    user.keys("G")
    assert user.round.model.coins == 1
    user.back()
    assert memory() == {"coins": 50, "gems": 1}


def resume_after(**later):
    """Save a round with two coins, let a later round store these values, and resume the save."""
    user = begin()
    user.keys("C", "C")
    user.wait(4)
    user.back()
    keep(**later)
    user.click("play")
    return user


KEEPING_THE_MOST = "player.memory['coins'] = max(purse.coins, player.memory.get('coins', 0))"


@pytest.mark.parametrize(
    ("writing", "later_coins", "is_told"),
    [(WRITING, 50, True), (WRITING, 2, False), (KEEPING_THE_MOST, 50, False)],
)
def test_a_save_that_is_behind_a_later_round_says_so(plugin, writing, later_coins, is_told):
    plugin("purse.py", PURSE, (WRITING, writing))
    user = resume_after(coins=later_coins)
    assert ("A later round has changed your progress" in user.text) == is_told


@pytest.mark.parametrize(
    ("value", "later", "kept"),
    [
        ("purse.coins", 4, [4, 4, 5]),
        ("10 - purse.coins", 6, [6, 6, 5]),  # as a best time goes
        ("str(purse.coins)", "50", ["50", "50", "50"]),
        ("str(purse.coins)", "4", ["4", "4", "5"]),
    ],
)
def test_an_older_save_leaves_a_later_value_until_it_has_caught_up(plugin, value, later, kept):
    plugin("purse.py", PURSE, (WRITING, f"player.memory['best'] = {value}"))
    user, seen = resume_after(best=later), []
    for _coin in range(3):
        user.keys("Escape", "C", "Escape")
        seen.append(memory()["best"])
    assert seen == kept


def test_an_older_save_that_ends_does_not_replace_a_key_that_it_lacked(plugin):
    as_a_script_does = "player.memory = {'best': purse.coins} if purse.over else {}"
    plugin("purse.py", PURSE, (WRITING, as_a_script_does))
    user = resume_after(best=50)
    user.click("resume")
    user.round.model.end()
    user.settle()
    assert memory() == {"best": 50}


def test_two_windows_keep_each_others_keys(purse):
    keep(coins=5, gems=5)
    first, second, aside = begin(), begin(), []
    second.session.history.run_aside = aside.append
    second.keys("G", "Escape")
    first.keys("C", "Escape")
    for work in aside:
        work()
    assert memory() == {"coins": 6, "gems": 6}
    second.keys("Escape", "G", "Escape")
    second.back()
    assert memory() == {"coins": 6, "gems": 7}


def test_a_key_can_be_removed(plugin):
    plugin("purse.py", PURSE, (WRITING, "player.memory.pop('gems', None)"))
    keep(coins=5, gems=5)
    begin().back()
    assert memory() == {"coins": 5}


def test_it_follows_a_player_whom_another_window_renames(purse):
    user = begin()
    user.keys("C", "Escape")
    Session().players.choose("Zoé")
    Session().players.rename("Zoé", "Inès")
    user.keys("Escape", "C", "Escape")
    assert memory("Inès")["coins"] == 2
    assert memory("Zoé") == {}


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("1 / 0", "line 25"),
        ("player.memory['all'] = purse", "may only hold"),
        ("player.memory = [1]", "must stay a dictionary"),
    ],
)
def test_a_failure_is_named_and_loses_no_save(plugin, mistake, words):
    plugin("purse.py", PURSE, (WRITING, mistake))
    user = begin()
    user.keys("C")
    user.wait(4)
    (notice,) = user.session.notices.all()
    assert "purse.py" in notice
    assert words in notice
    user.keys("C")
    user.back()
    user.click("play")
    assert user.round.model.coins == 2


def test_check_passes_a_game_that_remembers(purse):
    assert "purse passes" in borne("check", "purse")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("1 / 0", "line 25"),
        ("purse.coins += 1", "must not change the model"),
        ("player.memory['coins'] = {purse.coins: 1}", "line 9"),  # the next round fails
    ],
)
def test_check_tries_it(plugin, mistake, words, tmp_path):
    reading = ('context.setup.get("coins", 0)', 'int(context.setup.get("coins", 0))')
    plugin("purse.py", PURSE, (WRITING, mistake), reading)
    assert words in borne("check", "purse", status=1, cwd=tmp_path)


def test_a_page_remembers_when_its_tab_is_closed(purse, site, device, tmp_path):
    write_page(tmp_path / "page.html", "purse")
    address = site.upload("/purse.html", (tmp_path / "page.html").read_bytes())
    profile = device(offline=False)
    visitor = Visitor(profile, address)
    visitor.keys("Enter", "c", "c")
    visitor.sees("Coins: 2.")
    visitor.page.close()
    visitor = Visitor(profile, address)
    visitor.press("New game")
    visitor.keys("c")
    visitor.sees("Coins: 3.")
