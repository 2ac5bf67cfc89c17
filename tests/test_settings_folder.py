"""Options opens the settings folder. A stand-in plays the file manager."""

import threading

import pytest

from launcher.storage import folders
from launcher.ui.app import PAGE_VIEWPORT
from tests.driver import Driver


def open_the_folder(monkeypatch, file_manager):
    monkeypatch.setattr("click.launch", file_manager)
    user = Driver()
    user.click("options", "folder")
    return user


def await_the_file_manager(user):
    for thread in threading.enumerate():
        if type(thread).__name__ == "FolderOpening":
            thread.join()
    user.wait(1)


def test_the_file_manager_gets_the_folder_of_the_settings(monkeypatch):
    opened = []
    user = open_the_folder(monkeypatch, lambda folder, wait: opened.append(folder) or 0)
    await_the_file_manager(user)
    assert opened == [str(folders.config())]
    assert user.screen == "Options"
    assert user.due is None


@pytest.mark.parametrize("status", [1, 3, 127])
def test_a_folder_that_does_not_open_is_named(monkeypatch, status):
    user = open_the_folder(monkeypatch, lambda folder, wait: status)
    await_the_file_manager(user)
    assert "The folder did not open" in user.text
    assert str(folders.config()) in user.text.replace("\n", "")


def test_a_file_manager_that_stays_open_does_not_hold_up_the_window(monkeypatch):
    closed = threading.Event()
    user = open_the_folder(monkeypatch, lambda folder, wait: 0 if closed.wait(20) else 1)
    user.keys("Escape")
    assert user.screen == "Menu"
    closed.set()


def test_a_page_has_no_folder_to_open():
    user = Driver(viewport=PAGE_VIEWPORT)
    user.click("options")
    assert "folder" not in user.top.compose().buttons
