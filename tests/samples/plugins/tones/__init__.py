"""Keys A, B, C... each play one of the sound files beside this one, in name order."""

from pathlib import Path

from launcher import Game, Model, hookimpl

FILES = sorted(
    f.name for f in Path(__file__).parent.iterdir() if f.suffix.lower() in (".wav", ".ogg", ".mp3")
)
SOUNDS = {name.replace(".", "_").lower(): name for name in FILES}


class Tones(Model):
    def press(self, action):
        self.context.sound(action)


@hookimpl
def borne_games():
    controls = {name: [chr(65 + i)] for i, name in enumerate(SOUNDS)}
    return [
        Game(
            "tones",
            "Tones",
            model=Tones,
            view=lambda game, canvas: None,
            controls=controls,
            sounds=SOUNDS,
        )
    ]
