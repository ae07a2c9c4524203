"""What higher packages can hear. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

commands_recorded = Signal()
"""With `game`, which is locked and saved, and its new `actions`. Every move sends it."""

exposure_recorded = Signal()
"""With `game` and the exposure's `kind`, each time that help is delivered."""

guest_carried_over = Signal()
"""With the players `guest` and `account`. The games have moved, and the guest is deleted next.

`warn` shows the player a sentence about whatever could not be kept.
"""
