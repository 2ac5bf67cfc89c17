"""Three bots for every mode of Snake, made of nothing but the public names of `plugins.snake`."""

from pathlib import Path

from launcher import Bot, hookimpl

from .players import Easy, Hard, Normal


@hookimpl
def borne_bots() -> list[Bot]:
    return [
        Bot(
            "easy",
            "Easy bot",
            "snake",
            Easy,
            description="Runs at the food, and may forget to turn.",
        ),
        Bot(
            "normal",
            "Normal bot",
            "snake",
            Normal,
            description="Finds its way, and shuns small dead ends.",
        ),
        Bot(
            "hard",
            "Hard bot",
            "snake",
            Hard,
            description="Keeps a way out, and watches its rivals.",
        ),
    ]


@hookimpl
def borne_templates() -> dict[str, Path]:
    """Offer `new snake-bot NAME`."""
    return {"snake-bot": Path(__file__).parent / "starter" / "bot.py.in"}
