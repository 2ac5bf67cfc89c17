"""Up counts, and End ends the round. It remembers the rounds in both of a game's ways."""

from msgspec import Struct

from launcher import Game, Model, hookimpl


class Settings(Struct, frozen=True):
    step: int = 1


class Count(Model):
    def press(self, action):
        if action == "up":
            self.score += self.context.settings.step
        else:
            self.end()


def prepare(context, player):
    file = player.folder / "rounds.txt"
    return [player.memory.get("rounds", 0), len(file.read_text()) if file.exists() else 0]


def finish(game, player):
    player.memory["rounds"] = player.memory.get("rounds", 0) + 1
    player.folder.mkdir(parents=True, exist_ok=True)
    with (player.folder / "rounds.txt").open("a") as file:
        file.write("x")


def draw(game, canvas):
    canvas.text(f"Count: {game.score}.", 200, 300)
    canvas.text("In memory: {}. In a file: {}.".format(*game.context.setup), 200, 200)


@hookimpl
def borne_games():
    controls = {"up": ["Up"], "stop": ["End"]}
    more = {"settings": Settings, "prepare": prepare, "finish": finish}
    return [Game("count", "Count", Count, draw, controls=controls, **more)]
