"""Do ratings sort simulated players of known strength? python -m benchmarks.puzzles.ratings

Accounts that look 1 to 6 moves ahead take turns at 30 rated puzzles each, through the site's own
services and on a stock filled as the workers fill it. It starts its own Postgres and Redis.
"""

import argparse
from random import Random
from statistics import correlation, fmean

import django

from benchmarks.homes import running_home

DEPTHS = range(1, 7)
PUZZLES = 30


def rank_correlation(first, second):
    """Spearman's, with equal values sharing their mean rank."""

    def ranks(values):
        return [
            sum(other < value for other in values) + values.count(value) / 2 for value in values
        ]

    return correlation(ranks(first), ranks(second))


def simulate(each, seed):
    from django.contrib.auth import get_user_model
    from django.utils import timezone

    from game.play.models import Player
    from game.puzzles import stocking
    from game.puzzles.demo import simulate_puzzle

    stocking.CHANCE = chance = Random(seed)
    create_user = get_user_model().objects.create_user
    depths = {
        Player.objects.create(user=create_user(f"sim-{depth}-{number}")): depth
        for depth in DEPTHS
        for number in range(each)
    }
    for _ in range(PUZZLES):
        while stocking.stock_some():
            pass
        for player in chance.sample(list(depths), len(depths)):
            simulate_puzzle(player, depths[player], timezone.now(), chance)
    return depths


def report(depths):
    from game.puzzles.models import BandOffset

    points = {player: player.ratings.get().points for player in depths}
    tries = {player: [a.is_solved for a in player.attempts.order_by("pk")] for player in depths}
    print("| moves ahead | mean rating | ratings | each player won |\n| --- | --- | --- | --- |")
    for depth in DEPTHS:
        alike = [player for player in depths if depths[player] == depth]
        ratings, won = [points[each] for each in alike], [fmean(tries[each]) for each in alike]
        print(
            f"| {depth} | {fmean(ratings):.0f} | {min(ratings)} to {max(ratings)}"
            f" | {min(won):.0%} to {max(won):.0%} |"
        )
    print(f"rank correlation: {rank_correlation([*depths.values()], [*points.values()]):.3f}")
    within = sum(0.5 <= fmean(solved) <= 0.8 for solved in tries.values())
    print(f"won 50% to 80%: {within} of {len(depths)}")
    print(f"won their first: {sum(solved[0] for solved in tries.values())} of {len(depths)}")
    offsets = BandOffset.objects.order_by("band")
    print(f"offsets: {', '.join(map(str, offsets))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=5, help="players of each strength")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with running_home():
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        report(simulate(options.each, options.seed))


if __name__ == "__main__":
    main()
