"""Anchors, turning, changes of picture, and collisions."""

WIDTH, HEIGHT = 480, 360


class Walker(Actor):
    def step(self):
        self.x += self.speed


corner = Actor("flag")
spinner = Actor("flag", (160, 100))
hinged = Actor("flag", (320, 110), anchor=("left", "top"))
pinned = Actor("tile", midbottom=(90, 330), anchor=(10, 5))
changer = Actor("flag", (400, 340), anchor=("center", "bottom"))
walker = Walker("tile.png", topleft=(0, 190))
walker.speed = 1.75
nested = Actor("more/tile", bottomright=(480, 40))
everyone = [corner, spinner, hinged, pinned, changer, walker, nested]
twins = [Actor("tile"), Actor("tile")]
same = [twins[0] == twins[1], twins.index(twins[1])]
sizes = [images.flag.get_size(), images.tile.get_width(), images.flag.get_rect()]
frame = 0


def update():
    global frame, facts
    frame += 1
    spinner.angle += 2.5
    hinged.angle -= 1
    pinned.angle = 90 * (frame // 25)
    changer.image = "tile" if frame // 20 % 2 else "flag"
    walker.step()
    facts = [
        bool(walker.colliderect(hinged)),
        bool(spinner.collidepoint(160, 152)),
        walker.collidelist(everyone[:3]),
        walker.distance_to(spinner),
        walker.angle_to((240, 0)),
        spinner.midleft,
        hinged.bottomright,
    ]


def draw():
    screen.fill((20, 30, 60))
    for actor in everyone:
        actor.draw()
