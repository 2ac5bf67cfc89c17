"""Asteroids: sprites that turn, all from one sheet, with particles and music."""

from dataclasses import dataclass
from math import cos, dist, radians, sin

from launcher import Canvas, Context, Game, Model, _, hookimpl, palette

WIDTH, HEIGHT, SAFE_TICKS = 640, 480, 120
SPRITES = ["ship", "burning ship", "big rock", "rock", "pebble", "shot"]  # as in the sheet
RADIUS = {"ship": 10, "big rock": 29, "rock": 19, "pebble": 11, "shot": 4}
POINTS = {"big rock": 20, "rock": 50, "pebble": 100}
PIECES = {"big rock": ["rock", "rock"], "rock": ["pebble", "pebble"], "pebble": []}
STARS = [(star * star * 37 % WIDTH, star * 101 % HEIGHT) for star in range(60)]


@dataclass
class Body:
    kind: str
    x: float
    y: float
    angle: float = 90
    dx: float = 0
    dy: float = 0
    age: int = 0  # in ticks

    def push(self, speed: float) -> None:
        self.dx += speed * cos(radians(self.angle))
        self.dy += speed * sin(radians(self.angle))

    def move(self) -> None:
        self.x, self.y = (self.x + self.dx) % WIDTH, (self.y + self.dy) % HEIGHT
        self.age += 1

    def touches(self, other: "Body") -> bool:
        return dist((self.x, self.y), (other.x, other.y)) < RADIUS[self.kind] + RADIUS[other.kind]


class Asteroids(Model):
    ticks_per_second = 60

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.ship, self.lives, self.wave = Body("ship", WIDTH / 2, HEIGHT / 2), 3, 0
        self.shots: list[Body] = []
        self.sparks: list[Body] = []
        self.start_wave()
        context.music("space")

    def start_wave(self) -> None:
        self.wave += 1
        self.rocks = self.scatter(["big rock"] * (2 + self.wave), self.ship, speed=1.2)
        for rock in self.rocks:  # each starts well along its way, clear of the ship
            rock.x, rock.y = rock.x + 200 * rock.dx, rock.y + 200 * rock.dy

    def scatter(self, kinds: list[str], origin: Body, speed: float) -> list[Body]:
        bodies = [Body(kind, origin.x, origin.y) for kind in kinds]
        for body in bodies:
            body.angle = self.context.random.randrange(360)
            body.push(self.context.random.uniform(speed / 2, speed))
        return bodies

    def press(self, action: str) -> None:
        if action == "fire" and self.lives > 0:
            self.shots.append(Body("shot", self.ship.x, self.ship.y, self.ship.angle))
            self.shots[-1].push(9)
            self.context.sound("move")

    def tick(self) -> None:
        ship, held = self.ship, self.context.held
        ship.angle += 4 * (("left" in held) - ("right" in held))
        ship.push(0.12 if "thrust" in held else 0)
        ship.dx, ship.dy = ship.dx * 0.98, ship.dy * 0.98
        for body in [ship, *self.rocks, *self.shots, *self.sparks]:
            body.move()
        self.shots = [shot for shot in self.shots if shot.age < 40]
        self.sparks = [spark for spark in self.sparks if spark.age < 30]
        for rock in self.rocks.copy():
            if hits := [shot for shot in self.shots if shot.touches(rock)]:
                self.shots.remove(hits[0])
                self.split(rock)
        if ship.age > SAFE_TICKS and any(ship.touches(rock) for rock in self.rocks):
            self.sparks += self.scatter(["spark"] * 40, ship, speed=4)
            self.ship, self.lives = Body("ship", WIDTH / 2, HEIGHT / 2), self.lives - 1
            self.context.sound("hit")
        if self.lives == 0 and not self.sparks:  # the last explosion is seen to its end
            self.end(won=False)
        elif not self.rocks:
            self.start_wave()
            self.context.sound("level")

    def split(self, rock: Body) -> None:
        self.rocks.remove(rock)
        self.rocks += self.scatter(PIECES[rock.kind], rock, speed=2)
        self.sparks += self.scatter(["spark"] * 12, rock, speed=3)
        self.score += POINTS[rock.kind]
        self.context.sound("drop")


def draw_sprite(canvas: Canvas, name: str, x: float, y: float, angle: float) -> None:
    part = (32 * SPRITES.index(name), 0, 32, 32)
    canvas.image("media/space.png", x, y, width=64, part=part, angle=angle, center=True)


def draw(game: Asteroids, canvas: Canvas) -> None:
    for x, y in STARS:
        canvas.rect(x, y, 2, 2, palette.OUTLINE)
    for spark in game.sparks:
        canvas.circle(spark.x, spark.y, 3 - spark.age / 10, palette.GOLD)
    for body in game.shots + game.rocks:
        draw_sprite(canvas, body.kind, body.x, body.y, body.angle + body.age)
    ship, name = game.ship, "burning ship" if "thrust" in game.context.held else "ship"
    if game.lives > 0:
        draw_sprite(canvas, name, ship.x, ship.y, ship.angle)
        if ship.age <= SAFE_TICKS:
            canvas.circle(ship.x, ship.y, 28, palette.BLUE, outline=2)
    canvas.text(_("Score: {score}").format(score=game.score), 12, 456, 25, bold=True)
    canvas.text(_("Wave {wave}").format(wave=game.wave), 320, 456, 25, align="center")
    canvas.text(_("Lives: {lives}").format(lives=game.lives), 628, 456, 25, align="right")


@hookimpl
def borne_games() -> list[Game]:
    keys = {"left": ["Left"], "right": ["Right"], "thrust": ["Up"], "fire": ["Space", "Enter"]}
    sounds = {"space": "media/space.ogg"}
    about = "Shoot the rocks, and dodge their pieces."
    game = Game(
        "asteroids", "Asteroids", Asteroids, draw, description=about, controls=keys, sounds=sounds
    )
    return [game]
