from tests.stack.sites import Site
from tests.upgrade.format_2 import released
from tests.upgrade.format_2.released import FORMAT_2, then_and_now
from tests.upgrade.releases import connected_to, create_database, without_averages


def test_a_new_home_restores_the_backup_and_its_games_are_played_on(
    servers, django_db_setup, django_db_blocker, clock, settings
):
    """The command starts with the new home's key, and must re-sign sessions with the backup's."""
    url = create_database(servers, "restored_2")
    with Site(DATABASE_URL=url, REDIS_URL=servers.redis_url) as site:
        site.home.write_secret_key("the new home's own key " * 3)
        site.run("restore", FORMAT_2.backup)
        settings.SECRET_KEY = site.home.read_secret_key()

    with django_db_blocker.unblock(), connected_to("restored_2"):
        for name in ("member", "guest"):
            then, now = then_and_now(name, "/api/")
            assert without_averages(now) == without_averages(then)
        released.check_that_the_daily_plays_on()
        released.check_that_the_puzzle_plays_on()
        released.check_that_the_race_plays_on(clock)
