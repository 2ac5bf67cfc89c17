from typing import Annotated

import msgspec
import pytest

from launcher import (
    Canvas,
    Extension,
    Game,
    Model,
    UserError,
    hookimpl,
    hookspec,
    replay,
    setting,
    start,
)


class Hooks:
    @hookspec(firstresult=True)
    def asked(self, game): ...

    @hookspec
    def told(self, game): ...


class Settings(msgspec.Struct, frozen=True):
    size: Annotated[float, setting("Size", 1, 9)] = 2


class Diary(Model):
    """Writes down all that it is given."""

    ticks_per_second = 10

    def __init__(self, context):
        super().__init__(context)
        self.entries = [context.setup, repr(context.settings)]

    def press(self, action):
        self.entries.append(f"+{action}")

    def release(self, action):
        self.entries.append(f"-{action}")

    def type(self, character):
        self.entries.append(character)

    def pointer(self, x, y, button):
        self.entries.append((x, y, button))

    def tick(self):
        self.score += self.context.random.randrange(100)
        self.context.hook.told(game=self)


def draw(game, canvas):
    canvas.text("top", 0, 0, layer=5)
    canvas.text("bottom", 0, 0)


def prepare(context, player):
    return 1, context.random.random()


GAME = Game(
    "diary",
    "Diary",
    Diary,
    draw,
    settings=Settings,
    hookspecs=Hooks,
    prepare=prepare,
    controls={"a": ["A"], "x": ["X"]},
)


def signing(name, answer=None, **options):
    class Rules:
        def __init__(self, context):
            self.luck, self.count = context.random.random(), 0

        @hookimpl(**options)
        def told(self, game):
            self.count += 1
            game.entries.append(name)

        @hookimpl
        def asked(self):
            return answer

    return Extension(name, name, "diary", Rules)


def test_a_hook_that_nobody_answers_gives_none_or_an_empty_list():
    hook = start(GAME).context.hook
    assert (hook.asked(game=None), hook.told(game=None)) == (None, [])


def test_a_hook_that_is_called_while_the_rules_are_made_is_still_answered_later():
    class Early:
        def __init__(self, context):
            context.hook.asked(game=None)

    extensions = [Extension("early", "Early", "diary", Early), signing("late", answer=3)]
    assert start(GAME, extensions=extensions).context.hook.asked(game=None) == 3


def test_a_record_replays_every_kind_of_input_through_json():
    play = start(GAME, seed=7)
    play.press("a")
    play.tick(3)
    play.type("é!")
    play.pointer(10, 20, "right")
    play.release("a")
    record = msgspec.json.decode(msgspec.json.encode(play.record()), type=type(play.record()))
    assert replay(record, GAME).model.entries == play.model.entries
    assert play.model.entries[2:] == ["+a", "é", "!", (10, 20, "right"), "-a"]


def test_setup_goes_through_json_even_the_first_time_and_can_be_given():
    assert isinstance(start(GAME).model.entries[0], list)
    assert start(GAME, setup={"word": "a"}).model.entries[0] == {"word": "a"}


def test_a_pause_releases_what_is_held_and_lets_nothing_through():
    play = start(GAME)
    play.press("a")
    play.pause()
    play.press("b")
    play.type("c")
    play.pointer(1, 1)
    play.tick(5)
    play.resume()
    play.release("a")
    assert play.model.entries[2:] == ["+a", "-a"] and play.ticks == 0


def test_the_model_prepare_and_each_extension_have_their_own_chance():
    alone, extended = (
        start(GAME, seed=1),
        start(GAME, seed=1, extensions=[signing("a"), signing("b")]),
    )
    for play in (alone, extended):
        play.tick(5)
    assert alone.score == extended.score == 224  # on every version of Python
    assert (
        len({alone.model.entries[0][1], *(rules.luck for rules in extended.extensions.values())})
        == 3
    )


def test_extensions_are_called_in_name_order_unless_they_ask_otherwise():
    extensions = [
        signing("c"),
        signing("a", trylast=True),
        signing("z", tryfirst=True),
        signing("b"),
    ]
    play = start(GAME, extensions=extensions)
    play.tick()
    assert play.model.entries[2:] == ["z", "b", "c", "a"]


def test_one_extensions_no_does_not_silence_the_next():
    play = start(GAME, extensions=[signing("a", False), signing("b", 0), signing("c", True)])
    assert play.model.context.hook.asked(game=None) == 0
    play = start(GAME, extensions=[signing("a", False), signing("b"), signing("c", True)])
    assert play.model.context.hook.asked(game=None) is True


def test_a_copy_goes_its_own_way_with_its_own_extensions():
    play = start(GAME, seed=1, extensions=[signing("a")])
    play.tick()
    twin = play.copy()
    twin.tick(2)
    twin.press("x")
    assert (play.extensions["a"].count, twin.extensions["a"].count, play.inputs) == (1, 3, [])
    play.tick(2)
    assert play.score == twin.score


def test_an_extension_draws_over_the_game_and_gets_its_own_actions(drawn):
    class Rules:
        pressed = ""

        def press(self, action):
            self.pressed = action

    def view(rules, model, canvas):
        canvas.text(rules.pressed, 0, 0)

    play = start(
        GAME, extensions=[Extension("x", "X", "diary", Rules, view, controls={"jump": ["J"]})]
    )
    play.press("jump")
    play.release("jump")
    assert drawn(play).texts == ["bottom", "top", "jump"] and play.model.entries[2:] == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"size": 10}, "from 1 to 9"),
        ({"sise": 1}, "Did you mean “size”"),
        ({"size": float("nan")}, "cannot be"),
        ({"x.y": 1}, "not part"),
    ],
)
def test_wrong_settings_are_refused(settings, words):
    with pytest.raises(UserError, match=words):
        start(GAME, settings=settings)


def test_a_translation_saved_by_an_old_notepad_is_read(tmp_path, in_french):
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "fr.po").write_text('msgid "Side"\r\nmsgstr "Côté"', "cp1252")
    assert Game("x", "X", Diary, draw, folder=tmp_path).translate("Side") == "Côté"


def test_start_reads_and_writes_none_of_the_users_files(borne_home, plugin):
    plugin()
    before = sorted(borne_home.rglob("*"))
    with pytest.raises(UserError, match="no game “catch”"):
        start("catch")
    start(GAME).tick()
    assert sorted(borne_home.rglob("*")) == before


@pytest.mark.parametrize("name", ["../outside.png", "/etc/hostname", "absent.png"])
def test_images_come_from_the_plugins_folder_only(tmp_path, name):
    (tmp_path / "outside.png").touch()
    (tmp_path / "plugin").mkdir()
    with pytest.raises(ValueError, match="no file"):
        Canvas(10, 10, tmp_path / "plugin").image(name, 0, 0, 1, 1)


@pytest.mark.parametrize(
    "arguments",
    [(0, 0, 1, "blurple"), (0, 0, 1, (0, 0, 300)), (float("nan"), 0, 1, "red"), ("0", 0, 1, "red")],
)
def test_what_cannot_be_painted_is_refused_in_the_view(arguments):
    with pytest.raises((ValueError, TypeError)):
        Canvas(10, 10).circle(*arguments)
