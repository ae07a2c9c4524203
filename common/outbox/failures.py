"""Why a message was not delivered. The text of each is logged, so it must never hold an address."""


class TryLater(Exception):
    """The message may yet be taken, and stays in the outbox."""


class Undeliverable(Exception):
    """The message will never be taken, and is dropped."""


class AddressGone(Undeliverable):
    """The address no longer exists, so its channel should stop using it."""
