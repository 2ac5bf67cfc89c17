"""Maps made of tiles, from Tiled or from a text. docs/maps.md describes them."""
