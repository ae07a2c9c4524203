"""Refuses a database on which the tables would be made, but would not keep their promises."""

from django.db import connection

from accordion_site.stack.errors import StackError

# Before it, Django leaves out unique constraints that count nulls as equal, and only warns.
OLDEST_POSTGRES = 15


def require_fit_database() -> None:
    if fault := _fault():
        raise StackError(
            f"The database at DATABASE_URL cannot hold this site: {fault}\n"
            f"Make one on Postgres {OLDEST_POSTGRES} or later with: CREATE DATABASE name "
            "TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C.UTF-8'\n"
            "To move a site there, run `backup` with the old database and `restore` with the new."
        )


def _fault() -> str | None:
    if (version := connection.get_database_version()[0]) < OLDEST_POSTGRES:
        return f"Postgres {version} lacks a kind of unique constraint that the leaderboards need."
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_encoding')")
        if (encoding := cursor.fetchone()[0]) != "UTF8":
            return f"its encoding is {encoding}, and names may be in any script."
        # The I catches Turkish locales.
        cursor.execute("SELECT lower('ЖÉI') = 'жéi' AND upper('жéi') = 'ЖÉI'")
        if not cursor.fetchone()[0]:
            return (
                "its locale does not match capitals to small letters, so Жук and жук would differ."
            )
    return None
