"""The pictures that every workshop offers. A file is named PLACE-ENGLISH-FRENCH.png."""

from pathlib import Path

from launcher.web.workshop.starters import data_address

PICTURES = Path(__file__).parent / "pictures"


def gallery_facts() -> list[dict[str, str]]:
    """Give each picture, with its name in each language."""
    pictures = []
    for file in sorted(PICTURES.glob("*.png")):
        _place, english, french = file.stem.split("-")
        pictures.append({"en": english, "fr": french, "address": data_address(file)})
    return pictures
