"""What higher packages can hear. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

member_joined = Signal()
"""With the new `membership`. The account is locked."""

member_leaving = Signal()
"""With the `membership`, which is deleted next. The group is locked."""
