"""Packs a page without the trial that `publish` gives it, for tests that are about other things."""

from launcher import Session
from launcher.web.packing.contents import Contents
from launcher.web.packing.page import Page, html_of
from launcher.web.packing.runtime import Runtime


def write_page(file, *games):
    session, runtime = Session(), Runtime()
    contents = Contents(session, runtime)
    contents.add_games([session.catalog.game(game) for game in games])
    file.write_bytes(html_of("Borne", Page(contents, runtime), runtime))
    return file
