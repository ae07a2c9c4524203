import psycopg

from tests.stack.sites import Site
from tests.upgrade.released import BACKUP, SECRET_KEY, connected_to, then_and_now


def test_an_old_backup_replaces_a_current_site_and_is_migrated(
    servers, upgraded_database, django_db_blocker, clock
):
    """The command goes by the real clock, so this is also an upgrade long after the last move."""
    with psycopg.connect(servers.database_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE restored TEMPLATE {upgraded_database}")
    url = f"{servers.database_url.rpartition('/')[0]}/restored"
    with Site(DATABASE_URL=url, REDIS_URL=servers.redis_url) as site:
        site.query("UPDATE accounts_user SET username = 'since' WHERE username = 'winner'")
        site.run("restore", "--replace", BACKUP)
        assert site.home.read_secret_key() == SECRET_KEY

    with django_db_blocker.unblock(), connected_to("restored"):
        for name in ("anyone", "regular", "guest"):
            then, now = then_and_now(name, "/api/")
            assert now == then
