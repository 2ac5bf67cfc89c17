"""Four more ways to play Snake, made of nothing but the public names of `plugins.snake`."""

from launcher import Extension, Mode, hookimpl
from plugins.snake import UPRIGHT_SIZE

from . import arena, arena_view, feast, level_files, melee, melee_view, view, worlds

DISC_SETTINGS = ["disc_interval", "disc_radius", "disc_points", "disc_growth"]
# The score tables of Feast and Worlds are known by these three values. Both modes keep them all,
# although each has a speed of its own, and each world a size of its own.
SMALL_FIELD = {"speed": 7, "width": 20, "height": 13}


@hookimpl
def borne_modes() -> list[Mode]:
    options = Extension("feast", "Feast", "snake", feast.Options, settings=feast.Settings)
    return [
        Mode(
            "feast",
            "Feast",
            "snake",
            description="One apple after another. Can you fill the field?",
            settings=SMALL_FIELD,
            unused_settings=DISC_SETTINGS,
            extensions=[options],
            model=feast.Feast,
            view=view.draw_feast,
            upright_size=UPRIGHT_SIZE,
            preview=feast.preview,
            for_beginners=True,
            starts_paused=False,
        ),
        Mode(
            "worlds",
            "Worlds",
            "snake",
            description="Walls, tunnels, keys and spikes. Eat every apple, against the clock.",
            settings=SMALL_FIELD,
            unused_settings=DISC_SETTINGS,
            extensions=[worlds.EXTENSION],
            model=worlds.World,
            view=view.draw_world,
            upright_size=UPRIGHT_SIZE,
            levels=level_files.levels,
            add_level=level_files.add_level,
            in_order=True,
            skips=2,
            after_a_loss=worlds.World.how_near,
            starts_paused=False,
        ),
        Mode(
            "arena",
            "Arena",
            "snake",
            description="Two to four snakes. The last one alive takes the bout; three bouts win.",
            settings={"speed": 8, "width": 26, "height": 16},
            unused_settings=DISC_SETTINGS,
            extensions=[arena.EXTENSION],
            players=(2, 4),
            model=arena.Arena,
            view=arena_view.draw_arena,
            upright_size=UPRIGHT_SIZE,
            preview=arena_view.preview,
            starts_paused=False,
        ),
        Mode(
            "melee",
            "Melee",
            "snake",
            description="Up to 32 snakes, for two minutes. Crash, come back, and eat the most.",
            settings={"speed": 8, "width": 26, "height": 16},
            unused_settings=DISC_SETTINGS,
            extensions=[melee.EXTENSION],
            players=melee.PLAYERS,
            model=melee.Melee,
            view=melee_view.draw_melee,
            upright_size=UPRIGHT_SIZE,
            preview=melee_view.preview,
            starts_paused=False,
        ),
    ]
