"""What higher packages can hear. Each is sent once, in the transaction that makes the change."""

from django.dispatch import Signal

event_opened = Signal()
"""With `event`: a Race shortly before its `starts_at`, or a weekly Challenge as it opens."""

race_settled = Signal()
"""With `race`, which has finished. Each racer's `place` is stored."""

challenge_settled = Signal()
"""With `challenge`, which has closed. Each challenger's `place` is stored."""
