"""Daily reminders: a push message that knows whether you have played, or a calendar feed."""
