"""The sounds that a model keeps hold of, to stop them or to change their volume."""

from msgspec import Struct, field

MOST_TRACKS = 64
MOST_ALIKE = 4  # tracks of one sound


class Track(Struct, eq=False):
    """A sound that a model has started. It pauses with the round.

    The model may change `volume` and `paused` at any time. A track only says what the model wants:
    the sound device never writes to it, so a replay reads the same.
    """

    name: str
    volume: float = 1  # from 0 to 1, of the player's own volume
    times: int = 1  # 0 repeats it until it is stopped
    is_music: bool = False
    number: int = 0  # tells it from the round's other tracks
    paused: bool = False
    stopped: bool = False
    position: float = 0  # in seconds: where music goes on when its round is resumed

    def stop(self) -> None:
        """End it for good."""
        self.stopped = True

    @property
    def lasts(self) -> bool:
        """Whether it is music or a loop, which a resumed round takes up again."""
        return self.is_music or not self.times


class Tracks(Struct):
    """A round's latest tracks. Only a front end knows which have come to their end."""

    started: list[Track] = field(default_factory=list)
    music: Track | None = None
    count: int = 0

    def start(self, name: str, volume: float, times: int, is_music: bool = False) -> Track:
        """Add a track. If there are too many, forget the oldest, a short sound before a loop."""
        if not isinstance(times, int) or times < 0:
            raise ValueError("times must be a whole number, or 0 to repeat the sound")
        self.count += 1
        track = Track(name, float(volume), times, is_music, self.count)
        if is_music:
            self.music = track
            return track
        self.started = [other for other in self.started if not other.stopped]
        alike = [other for other in self.started if other.name == name]
        if len(alike) >= MOST_ALIKE or len(self.started) >= MOST_TRACKS:
            rivals = alike if len(alike) >= MOST_ALIKE else self.started
            self.started.remove(min(rivals, key=lambda other: other.lasts))
        self.started.append(track)
        return track

    def wanted(self) -> list[Track]:
        """Give the tracks that the model has not stopped."""
        return [track for track in [self.music, *self.started] if track and not track.stopped]

    def forget_short_ones(self) -> None:
        self.started = [track for track in self.started if track.lasts]
