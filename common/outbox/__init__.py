"""The one outbox. Mail, push and chat messages wait in Postgres, and a worker sends them.

To add a channel, write a function that takes a message's payload and delivers it, name it in
`OUTBOX_CHANNELS`, and call `enqueue`. The function returns when the message was taken, and raises
`TryLater` or `Undeliverable` when it was not. `post` does that for a web service.
"""

from common.outbox.failures import AddressGone, TryLater, Undeliverable
from common.outbox.posting import is_allowed, post
from common.outbox.sending import enqueue, send_waiting

__all__ = [
    "AddressGone",
    "TryLater",
    "Undeliverable",
    "enqueue",
    "is_allowed",
    "post",
    "send_waiting",
]
