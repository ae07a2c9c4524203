from celery import shared_task

from game.play import players


@shared_task
def delete_idle_guests() -> None:
    players.delete_idle_guests()
