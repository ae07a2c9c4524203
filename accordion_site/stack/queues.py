"""The workers' queues. A message is only a call to look at Postgres, so any may be dropped."""

from celery import Celery
from kombu.exceptions import ChannelError

# A worker gets through this many expired messages in well under a second.
LONGEST = 200
PING_SECONDS = 5.0


def length(app: Celery, queue: str) -> int:
    with app.producer_or_acquire() as producer:
        try:
            return int(producer.channel.queue_declare(queue, passive=True).message_count)
        except ChannelError:
            return 0  # To Redis, an empty queue is no queue.


def start_afresh(app: Celery, queue: str) -> None:
    """Replace whatever has piled up with one message for each regular job, which finds it again."""
    with app.producer_or_acquire() as producer:
        producer.channel.queue_purge(queue)
    for entry in app.conf.beat_schedule.values():
        if entry["options"]["queue"] == queue:
            app.send_task(entry["task"], **entry["options"])


def answering(app: Celery) -> set[str]:
    """The queues whose worker answers a ping, as it does however busy its processes are."""
    replies = app.control.ping(timeout=PING_SECONDS) or []
    return {name.partition("@")[0] for reply in replies for name in reply}
