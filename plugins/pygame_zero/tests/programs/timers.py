"""Timers, and every kind of animation."""

WIDTH, HEIGHT = 400, 400
TWEENS = [
    "linear",
    "accelerate",
    "decelerate",
    "accel_decel",
    "in_elastic",
    "out_elastic",
    "in_out_elastic",
    "bounce_end",
    "bounce_start",
    "bounce_start_end",
]
counts = dict.fromkeys(["quick", "once", "put off", "stopped", "dropped", "ticks", "done"], 0)


def counter(name):
    def count(*_seconds):
        counts[name] += 1

    return count


quick, once, put_off, stopped = map(counter, ["quick", "once", "put off", "stopped"])
ticks, done = counter("ticks"), counter("done")
runners = [Actor("tile", (40, 20 + 34 * row)) for row in range(len(TWEENS))]
for runner, tween in zip(runners, TWEENS, strict=True):
    animate(runner, tween, 2, on_finished=done, x=300)
torn = Actor("tile", (20, 380))
first = animate(torn, duration=3, x=380, y=360)
halted = Actor("tile", (380, 20))
halting = animate(halted, duration=2, pos=(360, 300))


def interrupt():
    animate(torn, duration=0.5, x=0)
    halting.stop()
    clock.unschedule(stopped)
    clock.schedule_unique(put_off, 1)


def update():
    global running
    running = [first.running, halting.running]


def draw():
    screen.fill("black")
    for actor in [*runners, torn, halted]:
        actor.draw()


clock.schedule_interval(quick, 0.03)
clock.schedule_interval(stopped, 0.25)
clock.schedule(once, 0.5)
clock.schedule(put_off, 1.5)
clock.schedule(interrupt, 1)
clock.each_tick(ticks)


def dropped():
    counts["dropped"] = 1


clock.schedule(dropped, 0.1)
del dropped  # the clock alone does not keep a function
