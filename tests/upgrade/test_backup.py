from tests.stack.sites import Site
from tests.upgrade.released import FORMAT_1, then_and_now
from tests.upgrade.releases import connected_to, create_database, without_averages


def test_an_old_backup_replaces_a_current_site_and_is_migrated(
    servers, upgraded_database, django_db_blocker, clock
):
    """The command goes by the real clock, so this is also an upgrade long after the last move."""
    url = create_database(servers, "restored", template=upgraded_database)
    with Site(DATABASE_URL=url, REDIS_URL=servers.redis_url) as site:
        site.query("UPDATE accounts_user SET username = 'since' WHERE username = 'winner'")
        site.run("restore", "--replace", FORMAT_1.backup)
        assert site.home.read_secret_key() == FORMAT_1.secret_key

    with django_db_blocker.unblock(), connected_to("restored"):
        for name in ("anyone", "regular", "guest"):
            then, now = then_and_now(name, "/api/")
            assert without_averages(now) == without_averages(then)
