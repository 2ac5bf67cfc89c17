"""A platformer: three maps from Tiled, gravity, enemies, and a camera that follows the hero."""

from launcher import Box, Canvas, Context, Game, Level, Mode, Model, TileMap, _, hookimpl

LEVELS = {"meadow": "The meadow", "canyon": "The canyon", "summit": "The summit"}
SIZE = (640, 384)
RUN, JUMP, GRAVITY = 1.5, 5.4, 0.25  # in pixels and ticks
LATE_JUMP = 6  # the hero can still jump this many ticks after leaving the ground


class Platformer(Model):
    ticks_per_second = 60

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tiles = TileMap(f"levels/{context.level}.tmx")
        self.hero = self.tiles.find("hero").box
        self.start = self.hero.center
        self.slimes = [(slime.box, -0.5) for slime in self.tiles.find_all("slime")]  # with speeds
        self.dx = self.dy = 0.0
        self.lives, self.ticks, self.ticks_in_air, self.faces_left = 3, 0, 0, False

    def press(self, action: str) -> None:
        if action == "jump" and self.ticks_in_air < LATE_JUMP:
            self.dy, self.ticks_in_air = JUMP, LATE_JUMP
            self.context.sound("move")

    def tick(self) -> None:
        hero, tiles, held = self.hero, self.tiles, self.context.held
        self.dx, self.dy = RUN * (("right" in held) - ("left" in held)), self.dy - GRAVITY
        self.faces_left = self.dx < 0 if self.dx else self.faces_left
        hit = tiles.move(hero, self.dx, self.dy, solid="ground")
        hero.x = min(max(hero.x, 0), tiles.width - hero.width)
        self.dy = 0 if "bottom" in hit or "top" in hit else self.dy
        self.ticks += 1
        self.ticks_in_air = 0 if "bottom" in hit else self.ticks_in_air + 1
        for coin in tiles.touching(hero, "coin"):
            tiles.remove(coin)
            self.score += 10
            self.context.sound("eat")
        self.slimes = [self.patrol(box, speed) for box, speed in self.slimes]
        met = [slime for slime in self.slimes if slime[0].overlaps(hero)]
        is_on_spikes = "bottom" in hit and tiles.touching(Box(*hero.center, 1, 1), "spikes")
        if met and self.dy < 0:  # a slime is squashed from above
            self.slimes.remove(met[0])
            self.dy, self.score = JUMP * 0.7, self.score + 50
            self.context.sound("drop")
        elif met or is_on_spikes or hero.top < 0:
            hero.center, self.dy, self.lives = self.start, 0, self.lives - 1
            self.context.sound("hit")
        if self.lives == 0 or tiles.touching(hero, "flag"):
            self.end(won=self.lives > 0)

    def patrol(self, slime: Box, speed: float) -> tuple[Box, float]:
        """Move a slime, which turns back at a wall or at the edge of a drop."""
        hit = self.tiles.move(slime, speed, 0, solid="ground")
        ahead = Box(slime.right if speed > 0 else slime.left - 1, slime.bottom - 1, 1, 1)
        return slime, -speed if hit or not self.tiles.touching(ahead, "ground") else speed


def draw_sprite(canvas: Canvas, sheet: str, frame: int, box: Box, flip: bool) -> None:
    canvas.image(sheet, box.center[0] - 8, box.y, part=(16 * frame, 0, 16, 16), flip=flip)


def draw(game: Platformer, canvas: Canvas) -> None:
    x = min(max(game.hero.center[0], 160), game.tiles.width - 160)  # the camera stays on the map
    with canvas.camera(x, game.tiles.height / 2, zoom=2):
        canvas.tiles(game.tiles, seconds=game.ticks / 60)
        for slime, speed in game.slimes:
            draw_sprite(canvas, "art/slime.png", game.ticks // 15 % 2, slime, speed < 0)
        step = [1, 2, 3, 2][game.ticks // 6 % 4] if game.dx else 0
        frame = 4 if game.ticks_in_air else step
        draw_sprite(canvas, "art/hero.png", frame, game.hero, game.faces_left)
    canvas.rect(8, 344, 624, 32, (20, 16, 40, 150), radius=8)
    canvas.text(_("Score: {score}").format(score=game.score), 20, 360, 25, "white", bold=True)
    for life in range(game.lives):
        canvas.image("art/hero.png", 596 - 30 * life, 350, width=32, part=(0, 0, 16, 10))


@hookimpl
def borne_games() -> list[Game]:
    keys = {"left": ["Left"], "right": ["Right"], "jump": ["Space", "Enter"]}
    about = "Gather coins, jump on slimes, and reach the flag."
    game = Game("platformer", "Hop!", Platformer, draw, description=about, controls=keys, size=SIZE)
    return [game]


@hookimpl
def borne_modes() -> list[Mode]:
    levels = [Level(name, title) for name, title in LEVELS.items()]
    return [Mode("journey", "The journey", "platformer", levels=levels, in_order=True)]
