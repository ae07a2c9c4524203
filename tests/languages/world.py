"""A site with some of everything on it, and a walk along its links."""

from collections import Counter, deque
from datetime import timedelta
from urllib.parse import parse_qs, urljoin, urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve, reverse

from game.deals.models import Deal
from game.play.games import open_contest, practise_deal
from game.puzzles.attempts import start_rated_puzzle
from game.puzzles.tasks import prepare_mistakes
from game.races.challenges import create_challenge, start_challenge
from game.rules import Level
from leaderboard import upkeep
from tests.helpers import (
    NOON,
    make_daily,
    make_deal,
    make_player,
    play_daily,
    play_until_stuck,
    run,
)
from tests.languages.reading import Page
from tests.leaderboard.builders import group_of, visitor
from tests.puzzles import builders as puzzles
from tests.races import builders as races

DAY = timedelta(days=1)
# Of each route with each set of query names. Pages beyond these would only repeat them.
VISITS = 3


def fill_site(clock):
    """Gives each visitor's client, and where they begin. Nobody's name is in Latin letters."""
    first, second, _ = races.accounts("Анна Борис Вера")
    guest = make_player()
    clock.move_to(NOON - 2 * DAY, tick=False)
    group = group_of("Анна", "Борис", "Вера", name="Друзья")
    closed = make_daily(seed=1)
    for player, piles in ((first, 20), (second, 1)):
        play_daily(player, closed, piles)

    clock.move_to(NOON, tick=False)
    classic, relaxed = make_daily(seed=2), make_daily(level=Level.RELAXED, seed=3)
    won = play_daily(first, relaxed, 5)
    play_daily(second, classic, 30)
    play_until_stuck(open_contest(guest, classic))
    lost = play_until_stuck(
        practise_deal(first, make_deal(Level.SPRINT, seed=4, use=Deal.Use.PRACTICE))
    )
    puzzles.review(lost)
    for mean in (700, 900, 1100):
        puzzles.make_puzzle(mean)
    failed = puzzles.review(puzzles.fail(start_rated_puzzle(first)))
    solved = puzzles.solve(start_rated_puzzle(second))
    start_rated_puzzle(first)
    prepare_mistakes()

    finished = races.start(races.lobby(first, second), first, clock)
    races.fold(finished, first, 1)
    races.fold(finished, second, 6)
    races.run_out(finished, clock)
    waiting = races.lobby(first, second, rounds=2, group=group.code)
    running = races.start(races.lobby(first, second), first, clock)
    races.fold(running, second, 1)
    races.stock_deals(1)
    challenge = create_challenge(first, level=Level.SPRINT, hours=24)
    attempt = start_challenge(challenge, second)
    run(attempt, *attempt.deal.solution)
    upkeep.recount_changed_results()

    starts = [
        "/",
        "/nowhere/",
        *(reverse("game", args=[game.id]) for game in (won, lost, failed, solved, attempt)),
        *(reverse("review", args=[game.id]) for game in (lost, failed, won)),
        *(reverse("race", args=[race.code]) for race in (finished, waiting, running)),
        reverse("challenge", args=[challenge.code]),
        reverse("invitation", args=[group.invitation]),
        reverse("shared-deal", args=[relaxed.deal.code, won.share_code]),
        reverse("shared-puzzle", args=[solved.deal.code]),
        reverse("daily-board", args=[closed.date, closed.level]),
    ]
    return [visitor(who) for who in ("Анна", "Борис", guest, None)], starts


def walk(client, starts, language):
    """Each page that links lead to, as its address, its route and what it says."""
    waiting, seen, visits = deque(starts), set(starts), Counter()
    while waiting:
        url = waiting.popleft()
        response = client.get(url, headers={"Accept-Language": language})
        links = [response["Location"]] if "Location" in response else []
        if not links and response.get("Content-Type", "").startswith("text/html"):
            page = Page(response.text)
            yield url, _route(url), page
            links = page.links
        for link in links:
            address = urlsplit(urljoin(url, link))
            link = address._replace(scheme="", netloc="", fragment="").geturl()
            kind = _route(link), *sorted(parse_qs(address.query))
            is_ours = address.netloc in {"", urlsplit(settings.PUBLIC_URL).netloc}
            if is_ours and kind[0] and link not in seen and visits[kind] < VISITS:
                seen.add(link)
                visits[kind] += 1
                waiting.append(link)


def _route(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return None
