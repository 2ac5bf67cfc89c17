"""Who plays with which key set or pad."""

from collections.abc import Callable, Collection, Iterable, Sequence

from launcher.contract.seat import MOST_PEOPLE_AT_A_WINDOW
from launcher.host.lobby_seat import LobbySeat, seats_of_people
from launcher.host.seat_keys import KEY_SETS


class Devices:
    """The device of each person in a lobby. It is a key set, or a pad such as "Pad1"."""

    def __init__(self, get_seats: Callable[[], Sequence[LobbySeat]], pads: Collection[str]) -> None:
        self._get_seats = get_seats
        self.pads = pads  # those that are plugged in: the caller keeps it up to date
        self._at_start: dict[int, str] = {}

    def by_seat(self) -> dict[int, str]:
        """Give the device of each seat that a person has, by the seat's number."""
        seats = self._get_seats()
        people = seats_of_people(seats)[:MOST_PEOPLE_AT_A_WINDOW]
        devices = {seat: seat.pad for seat in people if seat.pad in self.pads}
        typists = [seat for seat in people if seat not in devices]
        # Those who have chosen a key set pick first, and those whose pad is gone pick last.
        for seat in sorted(typists, key=lambda typist: (bool(typist.pad), not typist.keys)):
            free_sets = [key_set for key_set in KEY_SETS if key_set not in devices.values()]
            devices[seat] = seat.keys if seat.keys in free_sets else free_sets[0]
        return {number: devices[seat] for number, seat in enumerate(seats) if seat in devices}

    def give(self, seat_number: int, device: str) -> None:
        """Give a seat a device. Whoever had it gets this seat's in exchange."""
        seats, before = self._get_seats(), self.by_seat()
        exchanged = {number: before[seat_number] for number in before if before[number] == device}
        for seat in seats:
            if seat.pad == device:
                seat.pad = ""
        for number, new_device in (before | exchanged | {seat_number: device}).items():
            seat = seats[number]
            if new_device in KEY_SETS:
                if new_device != (seat.keys or before[number]):
                    seat.chosen_keys = {}
                seat.keys, seat.pad = new_device, ""
            else:
                seat.pad = new_device

    def offer_pad(self, pad: str, seat_numbers: Iterable[int]) -> bool:
        """Give a pad to the first of these seats whose person has none. False if there is none."""
        devices = self.by_seat()
        for number in seat_numbers:
            if devices.get(number) in KEY_SETS:
                self.give(number, pad)
                return True
        return False

    def note_start(self) -> None:
        """Note who starts a round with a pad, so that losing it changes nobody else's keys."""
        self._at_start = self.by_seat()

    def deal_afresh(self) -> None:
        """Forget who has lost a pad in this round: all get the keys that their seat shows."""
        self._at_start = {}

    def stranded(self) -> list[int]:
        """List the seats whose pad has been unplugged since the round started."""
        seats = self._get_seats()
        return [
            number
            for number, device in self._at_start.items()
            if device == seats[number].pad and device not in self.pads
        ]
