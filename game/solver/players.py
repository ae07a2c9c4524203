"""Simulated players, who play a row until they reach the goal or are stuck, and never undo."""

from game.rules import LEAP, SLIDE
from game.solver.jit import count, inline, kernel
from game.solver.packed import Integers, Packed, load, matches, play


@inline
def _open_moves(row: Packed, piles: int) -> int:
    return count(matches(row, piles, SLIDE)) + count(matches(row, piles, LEAP))


@kernel
def play_out(
    table: Integers, piles: int, goal: int, tastes: Integers, foresight: int, whim: int, seed: int
) -> int:
    """The piles left by a player who always takes the move that appeals most.

    A move's appeal is `tastes[leap, place]`, which is not negative, plus `foresight` for each move
    that would be open after it, plus a random amount below `whim`.
    """
    row = load(table, 0)
    while piles > goal:
        chosen, most = row, -1
        for leap in range(2):
            distance = LEAP if leap else SLIDE
            movers = matches(row, piles, distance)
            while movers:
                pile = movers & -movers
                movers ^= pile
                child = play(row, pile, distance)
                # Our own generator (Knuth's constants): no upgrade can change a deal's estimate.
                seed = seed * 6364136223846793005 + 1442695040888963407
                appeal = (
                    tastes[leap, piles - 1 - count(pile - 1)]
                    + foresight * _open_moves(child, piles - 1)
                    + (whim * (seed >> 48 & 0xFFFF) >> 16)
                )
                if appeal > most:
                    chosen, most = child, appeal
        if most < 0:
            break
        row, piles = chosen, piles - 1
    return piles
