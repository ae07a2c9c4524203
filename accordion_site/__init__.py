"""The site around the game: settings, URLs, accounts and the processes that run it."""

from accordion_site.celery import app as celery_app

__all__ = ["celery_app"]
