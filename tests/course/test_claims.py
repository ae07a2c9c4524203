"""The solver checks what each lesson says."""

import math

import pytest

from game.coach.reasons import Cause, why_lost
from game.coach.wording import CARD
from game.puzzles.course.drills import winning_move
from game.puzzles.course.lessons import LESSONS
from game.rules import DECK, LEAP, Level, parse_card, parse_move
from game.solver.search import solve
from game.solver.verdicts import Verdict

DRILLS = {
    (lesson.slug, number): drill
    for lesson in LESSONS
    for number, drill in enumerate(lesson.drills, 1)
}
WHOLE = DRILLS["whole-game", 1]
# The first moves that win, in each short drill.
KEEPS = {
    ("order", 1): "9C>AC",
    ("order", 2): "TH>4H",
    ("top-card", 1): "KH>TH",
    ("top-card", 2): "QD>QC",
    ("stranding", 1): "KH>KD",
    ("stranding", 2): "KD>AD",
    ("last-pile", 1): "6S>7S",
    ("last-pile", 2): "6D>5D",
    ("sweepers", 1): "7H>5H 7S>TS",
    ("sweepers", 2): "7C>5C 7D>8D",
}


def is_won(row):
    verdict = solve(row, 1, seconds=math.inf).verdict
    assert verdict != Verdict.UNKNOWN
    return verdict == Verdict.REACHABLE


def winning_lines(row):
    if len(row) == 1:
        return [()]
    keeps = [move for move in row.legal_moves() if is_won(row.play(move))]
    return [(move, *line) for move in keeps for line in winning_lines(row.play(move))]


def matches_of(row, card):
    card = parse_card(card)
    return " ".join(str(top) for top in row.tops if top != card and top.matches(card))


def test_every_drill_has_its_claims_checked():
    assert set(DRILLS) == {*KEEPS, ("whole-game", 1)}


@pytest.mark.parametrize("drill", DRILLS.values(), ids=map(str, DRILLS))
def test_a_drill_names_only_cards_that_are_on_its_table(drill):
    named = CARD.findall(f"{drill.task} {drill.praise}")
    assert set(map(parse_card, named)) <= set(drill.start.replay(drill.guided).tops)


@pytest.mark.parametrize(("key", "keeps"), KEEPS.items())
def test_the_taught_move_wins_and_every_other_loses_for_a_reason(key, keeps):
    row = DRILLS[key].start
    losing = [move for move in row.legal_moves() if not is_won(row.play(move))]
    assert {str(move) for move in row.legal_moves() if move not in losing} == set(keeps.split())
    assert losing
    assert all(why_lost(row.play(move), 1) for move in losing)


@pytest.mark.parametrize("drill", DRILLS.values(), ids=map(str, DRILLS))
def test_the_answer_to_every_position_that_a_player_can_reach_is_the_solvers(drill):
    rows = {drill.start.replay(drill.guided).tops: drill.start.replay(drill.guided)}
    while rows:
        for row in rows.values():
            move = winning_move(row.tops)
            assert is_won(row.play(move)) if move else len(row) == 1 or not is_won(row)
        after = [row.play(move) for row in rows.values() for move in row.legal_moves()]
        rows = {row.tops: row for row in after}


@pytest.mark.parametrize(
    ("number", "leap", "other"), [(1, "9C>AC", "TS>2S"), (2, "TH>4H", "AS>7S")]
)
def test_two_moves_win_in_one_order_because_the_other_shortens_the_leap(number, leap, other):
    row, leap, other = DRILLS["order", number].start, parse_move(leap), parse_move(other)
    assert is_won(row.replay([leap, other]))
    assert (row.distance(leap), row.play(other).distance(leap)) == (LEAP, 2)
    assert not is_won(row.play(other))


@pytest.mark.parametrize(("number", "job"), [(1, "KH>KC"), (2, "QD>9D")])
def test_the_card_to_keep_on_top_does_its_job_in_every_win(number, job):
    assert all(parse_move(job) in line for line in winning_lines(DRILLS["top-card", number].start))


def test_lonely_cards_have_one_match_and_meet_it_in_every_win():
    first, second = (DRILLS["stranding", number].start for number in (1, 2))
    assert (matches_of(first, "JC"), first.distance(parse_move("JH>JC"))) == ("JH", 2)
    assert [" ".join(map(str, line[:3])) for line in winning_lines(first)] == ["KH>KD JH>KH JH>JC"]
    assert [matches_of(second, card) for card in ("5H", "AD")] == ["KH", "KD"]
    assert all({"KH>5H", "KD>AD"} <= set(map(str, line)) for line in winning_lines(second))


@pytest.mark.parametrize(("number", "step", "trap"), [(1, "AD>6D", "6D>6H"), (2, "8C>6C", "6D>6C")])
def test_the_winning_move_gives_the_last_pile_its_first_step(number, step, trap):
    row, step = DRILLS["last-pile", number].start, parse_move(step)
    assert matches_of(DRILLS["last-pile", 1].start, "AD") == "6D"
    assert not row.moves_from(len(row) - 1)
    assert step in row.play(parse_move(KEEPS["last-pile", number])).legal_moves()
    assert all(step in line for line in winning_lines(row))
    reason = why_lost(row.play(parse_move(trap)), 1)
    assert (reason.cause in (Cause.STRANDED, Cause.LAST_PILE), reason.cards) == (
        True,
        row.tops[-1:],
    )


@pytest.mark.parametrize("number", [1, 2])
def test_every_win_has_each_suit_swept_before_its_seven_is_covered(number):
    start = DRILLS["sweepers", number].start
    others = [card for card in start.tops if card.rank != "7"]
    assert all(matches_of(start, str(card)) == f"7{card.suit}" for card in others)
    for line in winning_lines(start):
        assert all(any({*move} == {card, ("7", card.suit)} for move in line) for card in others)


def test_the_whole_game_is_a_classic_deal_that_stays_winnable_with_its_sweepers_on_top():
    assert sorted(WHOLE.start.tops) == sorted(DECK)
    assert all(WHOLE.start.place(parse_card(f"7{suit}")) >= 42 for suit in "CDHS")
    finish = WHOLE.start.replay(WHOLE.guided)
    assert (len(finish), sum(card.rank == "7" for card in finish.tops)) == (12, 4)
    assert Level.CLASSIC.status(finish.replay(solve(finish, 1).moves)) == "won"


def test_each_stretch_of_the_whole_game_does_what_it_says():
    opening, spades, diamonds = (stretch.moves for stretch in WHOLE.guide)
    for row, shown in zip(WHOLE.start.positions(opening), opening, strict=False):
        free = [move for move in row.legal_moves() if "7" not in (card.rank for card in move)]
        left = {move: len(row.play(move).legal_moves()) for move in free}
        assert left[shown] == max(left.values())
    for line, suit in ((opening + spades, "S"), (opening + spades + diamonds, "D")):
        assert [card.rank for card in WHOLE.start.replay(line).tops if card.suit == suit] == ["7"]
    assert diamonds[0].source.rank == "7"
