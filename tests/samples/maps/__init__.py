"""Tiled 1.8 saved these maps. Its tmxrasterizer drew the picture, without the layer "things"."""

from launcher import Game, Model, TileMap, hookimpl

FILES = ["csv.tmx", "zstd.tmx", "zstd.tmj"]


class Forest(Model):
    def __init__(self, context):
        super().__init__(context)
        self.maps = [TileMap(f"levels/{name}") for name in FILES]


def draw(game, canvas):
    with canvas.camera(40, 32, zoom=6):
        canvas.tiles(game.maps[-1])
    canvas.text(" ".join(tiles.properties["title"] for tiles in game.maps), 10, 20)


@hookimpl
def borne_games():
    return [Game("forest", "Forest", Forest, draw)]
