"""A tour of the screens of the way "Together". It starts and ends on the room's own screen."""

from launcher.loading.resolve import Request


def tour(user, fake):
    user.top.choose(Request("snake", "arena"))
    user.click("together")
    yield "together-seats"
    user.click("start")
    gone = fake.join("Marie-Charlotte Durand")
    fake.wait(3.1)
    yield "together-play"
    user.keys("Escape")
    yield "together-pause"
    user.click("resume")
    end_round(user, fake)
    yield "together-end"
    user.click("seats", "who 0", f"value visitor {gone.visitor.name}", "start")
    gone.leave()
    yield "together-vacant"
    user.keys("Escape")
    yield "together-vacant-pause"
    user.click("give up")
    user.keys("Right", "Enter")
    fake.wait(1)
    user.click("back")
    user.top.choose(Request("snake", "melee"))
    gone.come_back()
    user.click("together")
    yield "together-many-seats"
    user.click("back")


def end_round(user, fake):
    user.round.model.end(winners=[0])
    fake.wait(2)
