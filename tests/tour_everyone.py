"""A walk through the host's screens of "Everyone at once". Yields a name at each one."""

from launcher.loading.resolve import Request


def tour(user, fake):
    user.top.choose(Request("tetris", "sprint"))
    user.click("everyone")
    yield "everyone-race"
    user.click("back")
    user.top.choose(Request("tetris", "marathon"))
    user.click("everyone", "attempts 1", "time 1")
    yield "everyone-setup"
    user.click("start")
    user.wait(1)
    yield "everyone-ranking"
    user.click(f"entrant {user.top.pages.shown()[0].name}")
    yield "everyone-game"
    user.click("back", "folder")
    yield "everyone-folder"
    user.keys("Escape")
    user.click("stop")
    yield "everyone-stop"
    user.agree("Stop")
    yield "everyone-final"
    user.click("again", "back")
