"""A walk through every screen. Yields a name at each one."""

from launcher import _
from launcher.storage import folders
from launcher.ui import events
from launcher.ui.destinations import ToSavedRound
from tests.driver import CATCH, UPRIGHT, Driver

FAILS_IN_PLAY = CATCH.replace('"catch"', '"crash"')
FAILS_IN_PLAY = FAILS_IN_PLAY.replace("self.y -= 1", "self.y /= 0")


def tour(user: Driver):
    yield "menu"
    for game in ["pendu", "snake", "tetris"]:
        user.choose(game)
        yield f"menu-{game}"
        user.click("settings")
        yield f"settings-{game}"
        if user.top.pages.count > 1:
            user.click("page")
            yield f"settings-{game}-2"
        user.click("back")
    user.click("controls")
    yield "controls"
    user.click("action rotate_ccw")
    user.keys("X")
    yield "controls-clash"
    user.keys("Escape")
    user.click("remove hard_drop")
    yield "controls-remove"
    user.keys("Escape", "Escape")
    user.click("options")
    yield "options"
    user.click("field window")
    yield "number-pad"
    user.click("back", "back", "player", "add")
    user.type("Zoé")
    yield "typing"
    user.click("done", "player")
    yield "players"
    user.click("change Zoé")
    yield "player"
    user.agree("Remove")
    yield "player-remove"
    user.keys("Escape")
    user.click("back")
    yield from _snake(user)
    yield from _pendu(user)
    yield from _tetris(user)
    yield from _modes(user)
    yield from _together(user)
    yield from _challenge(user)
    yield from _troubles(user)


def _snake(user):
    user.choose("snake")
    user.click("mode classic", "looks")
    yield "looks"
    user.click("back", "scores")
    yield "scores-empty"
    user.click("back")
    for name in ["lives", "shrink_bonus", "score_bonus", "deadly_malus"]:
        user.click(f"extension {name}")
    yield "menu-extensions"
    desk = user.viewport
    user.turn_to(UPRIGHT)  # only a small screen has these two
    user.click("more")
    yield "menu-more"
    user.click("extensions")
    yield "extensions"
    user.click("back")
    user.turn_to(desk)
    user.click("extension shrink_bonus settings")
    yield "settings-extension"
    user.click("back", "play")
    yield "snake-start"
    user.keys("Space")
    for key in ["Left", "Down", "Right", "Up"] * 8:
        user.wait(0.4)
        user.keys(key)
    yield "snake"
    while not user.round.model.wait and not user.round.over:
        user.wait(0.1)
    yield "snake-life-lost"
    user.keys("Space")
    yield "pause"
    user.keys("Space")
    user.look_away()
    yield "interrupted"
    user.keys("Escape")
    user.lose()
    yield "end-snake"
    user.click("more")
    yield "end-more"
    user.click("scores")
    yield "scores"
    user.click("delete 0")
    yield "score-delete"
    user.keys("Escape")
    user.click("round 0")
    user.wait(6)
    yield "replay"
    user.keys("Escape", "Escape", "Escape")


def _pendu(user):
    user.play("pendu")
    user.type("eazk")
    yield "pendu"
    user.type(user.round.model.word.replace("œ", "oe"))
    user.wait(1)
    yield "end-pendu"
    user.click("menu")
    words = folders.data() / "long.txt"
    words.write_text(
        "anticonstitutionnellement et très extraordinairement arc-en-ciel\n" * 2, "utf-8"
    )
    user.session.preferences.section(user.session.catalog.game("pendu")).update(
        {"words": str(words)}
    )
    user.click("play")
    user.type("entiz")
    user.wait(4)
    yield "pendu-longest"
    user.keys("Escape")
    user.click("menu")
    words.unlink()
    user.click("new")
    yield "message"
    user.click(_("Back"))


def _tetris(user):
    user.session.preferences.section(user.session.catalog.game("tetris")).update({"grid": "well"})
    for _save in range(2):
        user.play("tetris")
        user.round.model.spawn("I")
        user.keys("Space")
        user.wait(0.1)
        user.round.model.spawn("I")
        user.keys("Space", "C")
        user.wait(0.1)
        if not _save:
            yield "tetris"
        user.wait(4)
        user.keys("Escape")
        user.click("again")
        yield "give-up"
        user.keys("Escape")
        user.click("menu")
    yield "menu-continue"
    user.click("play")
    yield "saves"
    user.app.router.go(ToSavedRound(user.top.saved[0][0]))
    yield "resuming"
    user.settle()
    yield "cannot-resume"  # the pieces were swapped behind the record's back
    user.keys("Escape", "Escape")


def _modes(user):
    user.session.preferences.section(user.session.catalog.game("pendu")).update({"words": ""})
    user.choose("pendu")
    user.click("settings", "field category")
    yield "picker"
    user.keys("Escape", "Escape")
    for game, mode in [("pendu", "lesson"), ("snake", "worlds"), ("tetris", "puzzles")]:
        user.choose(game)
        user.click(f"mode {mode}")
        yield f"menu-{mode}"
        user.click("levels")
        yield f"levels-{mode}"
        user.keys("Enter")
        yield mode
        user.round.model.end(won=True)
        user.settle()
        user.wait(1)
        yield f"end-{mode}"
        user.click("menu")
    user.click("levels", "add")
    user.type("Mine")
    user.keys("Enter")
    user.type("xx..")
    user.click("done")
    yield "sheet"
    user.keys("Escape")
    user.agree("Discard")
    user.click("add")
    user.type("Mine")
    user.keys("Enter")
    user.send(events.Paste("goal: lines 1\npieces: I\nXXX....XXX"))
    user.click("done")
    user.click("change Mine.txt")
    yield "own-level"
    user.keys("Escape")
    yield "levels-own"
    user.keys("Escape", "2")
    yield "countdown"
    user.wait(20)
    user.down("R")
    user.wait(0.4)
    yield "restart"
    user.up("R")
    user.round.model.end(won=True)
    user.settle()
    user.wait(1)
    yield "end-sprint"
    user.click("menu")


def _together(user):
    user.choose("snake")
    user.click("mode arena")
    yield "menu-arena"
    user.click("play")
    yield "seats"
    user.click("add")
    yield "seats-who"
    user.click("value guest", "add", "value bot hard")
    user.send(events.PadChange("Pad1", True))
    user.keys("Pad1:x")
    yield "seats-four"
    user.click("start")
    user.wait(3.5)
    yield "arena"
    user.send(events.PadChange("Pad1", False))
    yield "pad-lost"
    user.keys("Escape")
    user.lose()
    yield "end-arena"
    user.click("menu")
    user.choose("tetris")
    user.keys("7")
    yield "seats-versus"
    user.top.devices.open_controls(1)  # a touch screen has no button for it
    user.settle()
    yield "seat-controls"
    user.back()
    user.click("start")
    user.wait(5)
    user.keys("Space", "Left", "Enter", "Enter")
    yield "versus"
    user.round.model.end(winners=[0])
    user.settle()
    user.wait(4)
    yield "end-versus"
    user.click("more", "scores")
    yield "matches"
    user.click("back", "menu", "mode marathon", "bots")
    yield "seats-bot"
    user.click("start")
    user.wait(10)
    yield "bot"
    user.round.model.end()
    user.settle()
    user.wait(1)
    yield "end-bot"
    user.click("menu")
    user.choose("pendu")
    user.keys("4", "Enter")
    yield "passing"
    user.keys("Enter")
    user.type("chat")
    yield "duel"
    user.keys("Enter")
    user.wait(1)
    user.back()


def _challenge(user):
    user.choose("snake")
    user.keys("1", "Space")
    user.lose()
    user.click("more", "challenge")
    yield "challenge-title"
    user.keys("Enter")
    yield "challenge-written"
    user.keys("Enter")
    user.click("menu")
    user.send(events.Drop(next(folders.exports().iterdir())))
    yield "challenge"
    user.click("play")
    user.keys("Space")
    user.lose()
    yield "end-challenge"
    user.click("menu")
    yield "challenge-best"
    user.click("back")


def _troubles(user):
    (folders.user_plugins() / "crash.py").write_text(FAILS_IN_PLAY)
    (folders.user_plugins() / "typo.py").write_text("def broken(:\n")
    (folders.plugin_settings() / "snake.toml").write_text("[snake]\nsped = 3\nwidth = 500\n")
    user.session.load_plugins()
    user.session.create_default_files()
    user.menu.come_back()
    user.settle()
    yield "menu-problems"
    user.click("problems")
    yield "problems"
    user.click("back")
    user.play("crash")
    user.wait(1)
    yield "crash"
    user.keys("Escape")
    folders.database().write_bytes(b"")
    user.click("scores", "back")
    yield "repaired"
