"""The pytest plugin. It is active wherever Borne is installed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pytest

from launcher.contract.game import Bot
from launcher.contract.record import Occupant
from launcher.contract.translation import language, set_language, system_language
from launcher.host.start import start_in
from launcher.kit.check.conformance import check_parts, parts_named
from launcher.kit.drawing import Drawing
from launcher.loading.catalog import Catalog
from launcher.loading.discovery import discover
from launcher.loading.importing import is_plugin
from launcher.loading.modules import BUNDLED
from launcher.loading.resolve import Request
from launcher.rounds.round import Round
from launcher.storage import folders

Begin = Callable[..., Round]
Conforms = Callable[[str], None]
Drawn = type[Drawing]

USER_PLUGINS = folders.user_plugins()  # noted before any test moves the home


@pytest.hookimpl(tryfirst=True, optionalhook=True)  # pytest 8 has brought this hook
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Keep pytest from importing a plugin's __init__.py: only Borne finds its neighbours."""
    if is_plugin(path / "__init__.py"):
        return pytest.Dir.from_parent(parent, path=path)
    return None


@pytest.fixture(autouse=True)
def borne_home(
    tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> Iterator[Path]:
    """Every test has its own empty user folders, and English, also in the commands that it runs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BORNE_HOME", str(home))
    if system_language() != "en":  # other projects' tests run this too, so LANG is left alone
        monkeypatch.setenv("BORNE_LANGUAGE", "en")
    before = language()
    set_language("en")
    yield home
    set_language(before)


@pytest.fixture
def in_french(borne_home: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """The test runs in French."""
    monkeypatch.setenv("BORNE_LANGUAGE", "fr")
    set_language("fr")


@pytest.fixture
def drawn() -> Drawn:
    """`drawn(play)` is the round's frame, to ask questions of or to save."""
    return Drawing


@pytest.fixture
def begin(request: pytest.FixtureRequest) -> Begin:
    """`begin("name")` starts a round, not paused. It knows the plugin under test by its name."""

    def begin(game: str, extensions: Iterable[str] = (), seed: int = 0, **options: Any) -> Round:
        names = list(extensions)
        catalog = _catalog_with(request.path, [game, *names])
        players = options.pop("players", ())
        seats = [who if isinstance(who, Bot) else Occupant.parse(who) for who in players]
        options["settings"] = options.get("settings") or {}
        play = start_in(catalog, Request(game, extensions=names, seats=seats, seed=seed, **options))
        play.resume()
        return play

    return begin


@pytest.fixture
def conforms(request: pytest.FixtureRequest) -> Conforms:
    """`conforms("name")` fails the test with whatever the `check` command would report."""

    def conforms(name: str) -> None:
        catalog = _catalog_with(request.path, [name])
        found = check_parts(catalog, parts_named(catalog, name))
        if lines := [line for finding in chain(*found) for line in finding.lines()]:
            pytest.fail("\n".join(lines), pytrace=False)

    return conforms


def _catalog_with(test_file: Path, names: list[str]) -> Catalog:
    """Load the plugins beside the one under test, and the user's own only if one is needed."""
    folder = test_file.parent.parent if test_file.parent.name == "tests" else test_file.parent
    while (folder / "__init__.py").exists() and folder != BUNDLED:
        folder = folder.parent
    catalog = discover({folder: "folder"})
    if all(name in catalog.parts or name in catalog.plugins for name in names):
        return catalog
    return discover({folder: "folder", USER_PLUGINS: "user"})
