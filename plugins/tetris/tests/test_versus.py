import pytest
from msgspec.structs import replace

from launcher import replay, start

from .. import GRIS
from ..scoring import Clear
from ..versus import BREAK_TICKS, FLOOD_TICKS, MOST_BOUTS
from ..view import WELL

both_seats = pytest.mark.parametrize("seat", [0, 1])


@pytest.fixture
def play():
    return start("tetris", mode="versus", seed=0, players=["Zoé", "Léo"])


def tap(play, seat, actions):
    for action in actions.split():
        play.press(action, seat)
        play.release(action, seat)


def clear_lines(play, seat, lines):
    """With an upright I, and one block left over so that the clear is not perfect."""
    field = play.model.field_of(seat)
    for x, y in [(x, y) for x in range(9) for y in range(lines)] + [(0, lines)]:
        field.grille.setContenu(x, y, GRIS)
    field.spawn("I")
    tap(play, seat, "rotate_cw right right right right hard_drop")


def top_out(play, seat):
    while not play.model.field_of(seat).over:
        tap(play, seat, "hard_drop")


def lose_bout(play, *seats):
    for seat in seats:
        top_out(play, seat)
    play.tick(1 + BREAK_TICKS)


def waiting(play):
    return [field.waiting for field in play.model.fields]


def holes(field, rows):
    return [
        [x for x in range(field.width) if field.grille.getContenu(x, y) != GRIS]
        for y in range(rows)
    ]


@pytest.mark.parametrize(
    ("spin", "rows"), [("", [0, 1, 2, 4]), ("mini", [0, 1]), ("full", [2, 4, 6])]
)
def test_rows_sent_go_by_lines_and_spin(spin, rows):
    assert [Clear(lines + 1, spin).rows_sent() for lines in range(len(rows))] == rows


def test_a_combo_adds_up_to_five_rows():
    added = [Clear(2, combo=combo).rows_sent() - 1 for combo in range(14)]
    assert added == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]


def test_a_perfect_clear_sends_ten_rows_in_all():
    assert Clear(4, back_to_back=True, combo=3, perfect=True).rows_sent() == 10


def test_back_to_back_adds_a_row(play):
    clear_lines(play, 0, 4)
    clear_lines(play, 0, 4)
    play.tick()
    assert waiting(play) == [[], [4, 5]]


@both_seats
def test_rows_wait_in_the_other_meter_and_do_not_rise_yet(play, seat):
    clear_lines(play, seat, 3)
    play.tick(30)
    assert waiting(play)[1 - seat] == [2]
    assert play.model.field_of(1 - seat).grille.remplies() == []


@pytest.mark.parametrize(
    ("before", "after"), [([1], [[], [3]]), ([4], [[], []]), ([3, 2, 2], [[1, 2], []])]
)
def test_rows_sent_first_cancel_the_oldest_rows_waiting(play, before, after):
    play.model.field_of(0).waiting += before
    clear_lines(play, 0, 4)
    play.tick()
    assert waiting(play) == after


def test_rows_go_on_waiting_after_a_piece_that_clears(play):
    play.model.field_of(0).receive(3)
    clear_lines(play, 0, 1)
    assert waiting(play) == [[3], []]


def test_rows_rise_when_a_piece_clears_nothing_with_one_hole_column_an_attack(play):
    field = play.model.field_of(0)
    field.waiting += [2, 2, 2, 2]
    tap(play, 0, "hard_drop")
    rows = holes(field, 8)
    assert field.waiting == []
    assert rows == [[hole] for (hole,) in rows[::2] for _row in range(2)]
    assert len({hole for (hole,) in rows}) > 1
    assert min(y for _x, y, color in field.grille.remplies() if color != GRIS) == 8


@pytest.mark.parametrize(("ticks", "risen"), [(59, 0), (60, 3), (90, 5)])
def test_each_attack_takes_a_second_to_arrive(play, ticks, risen):
    field = play.model.field_of(0)
    field.receive(3)
    play.tick(30)
    field.receive(2)
    play.tick(ticks - 30)
    tap(play, 0, "hard_drop")
    assert field.garbage_left() == risen


def test_at_most_eight_rows_rise_at_one_lock(play):
    field = play.model.field_of(0)
    field.waiting += [5, 5, 6]
    tap(play, 0, "hard_drop")
    assert field.garbage_left() == 8
    assert field.waiting == [2, 6]


def test_a_record_without_the_later_settings_keeps_the_earlier_rules(play):
    record = play.record()
    play = replay(replace(record, game=replace(record.game, settings={"mode": "versus"})))
    field = play.model.field_of(0)
    play.tick(15 * 60)
    field.receive(10)
    tap(play, 0, "hard_drop")
    assert field.garbage_left() == 10
    assert field.level == 2


def test_attack_per_minute_and_back_to_back_show_in_play_and_at_the_end(play, drawn):
    for _tetris in range(3):
        clear_lines(play, 0, 4)
    play.tick(10 * 60)
    assert {"90", "×2"} <= set(drawn(play).texts)
    assert play.stats()["Attack per minute"] == "90 – 0"
    assert play.stats()["Back-to-back"] == "2 – 0"


def test_rows_that_rise_can_top_a_field_out(play):
    play.model.field_of(0).waiting += [45]
    tap(play, 0, "hard_drop " * 3)
    play.tick()
    assert play.model.takers == [1]


def test_both_get_the_same_pieces_whatever_rows_they_get(play):
    play.model.field_of(0).waiting += [1]
    for seat in (0, 1):
        tap(play, seat, "hard_drop " * 6)
    first, second = play.model.fields
    assert first.queue == second.queue


def test_each_bout_has_new_pieces(play):
    first = list(play.model.field_of(0).queue)
    lose_bout(play, 0)
    assert list(play.model.field_of(0).queue) != first


@both_seats
def test_attacks_in_one_tick_cross_whichever_comes_first(play, seat):
    clear_lines(play, seat, 4)
    clear_lines(play, 1 - seat, 4)
    play.tick()
    assert waiting(play) == [[4], [4]]


@both_seats
def test_topping_out_in_one_tick_is_a_drawn_bout(play, seat):
    lose_bout(play, seat, 1 - seat)
    assert play.model.takers == [None]
    assert [one.score for one in play.seats] == [0, 0]


@both_seats
def test_two_bouts_take_the_round(play, seat):
    for loser in (seat, 1 - seat, 1 - seat):
        lose_bout(play, loser)
    assert play.winners == [seat]
    assert play.seats[seat].score == 2


@pytest.mark.parametrize(("first_losers", "winners"), [([0, 1], []), ([0], [1])])
def test_after_five_bouts_the_one_with_more_wins(play, first_losers, winners):
    lose_bout(play, *first_losers)
    for _bout in range(MOST_BOUTS - 1):
        lose_bout(play, 0, 1)
    assert play.over
    assert play.winners == winners


def test_the_level_rises_after_half_a_minute_for_both(play):
    play.tick(30 * 60 - 1)
    assert [field.level for field in play.model.fields] == [1, 1]
    play.tick()
    assert [field.level for field in play.model.fields] == [2, 2]


def test_a_bout_that_drags_is_flooded(play):
    for field in play.model.fields:
        field.ticks = FLOOD_TICKS - 1
    play.tick()
    assert waiting(play) == [[1], [1]]


def test_keys_do_nothing_between_bouts(play):
    top_out(play, 0)
    play.tick()
    tap(play, 1, "hard_drop")
    assert play.model.field_of(1).pieces == 0


def test_a_key_held_through_the_countdown_counts(play):
    play.press("left", 1)
    lose_bout(play, 0)
    play.tick(30)
    assert min(play.model.field_of(1).bloc.cases())[0] == 0


def test_the_break_says_who_took_the_bout_and_counts_down(play, drawn):
    top_out(play, 0)
    play.tick(BREAK_TICKS - 150)
    texts = drawn(play).texts
    assert texts[-3:] == ["Léo", "takes the bout", "3"]


def test_the_figures_add_up_over_the_bouts(play):
    clear_lines(play, 0, 4)
    lose_bout(play, 1)
    clear_lines(play, 0, 2)
    assert play.stats()["Rows sent"] == "5 – 0"


def test_a_round_replays(play):
    for loser in (0, 1, 0):
        lose_bout(play, loser)
    assert replay(play.record()).winners == [1]


def test_each_seat_has_its_own_handling_in_every_bout(play):
    quick = {"das": 0, "arr": 0}
    play = replay(replace(play.record(), seat_settings=({}, quick)))
    for _bout in range(2):
        for seat in (0, 1):
            play.model.field_of(seat).spawn("T")
            play.press("left", seat)
        play.tick()
        assert [min(field.bloc.cases())[0] for field in play.model.fields] == [2, 0]
        for seat in (0, 1):
            play.release("left", seat)
        lose_bout(play, 0)


def test_a_copy_has_its_own_fields(play):
    tap(play.copy(), 1, "hard_drop")
    assert play.model.field_of(1).grille.remplies() == []


def test_an_upright_phone_of_ones_own_shows_ones_well_large(drawn):
    play = start("tetris", mode="versus", players=["Zoé", "Léo"])

    def widths(seat):
        wells = drawn(play.frame(seat=seat, upright=True)).find("rect", WELL)
        return [round(well.box.width) for well in wells]

    assert [widths(seat) for seat in (0, 1, None)] == [[220, 80], [80, 220], [155, 155]]
