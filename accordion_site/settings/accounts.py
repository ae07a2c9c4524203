"""Accounts and sessions."""

AUTH_USER_MODEL = "accounts.User"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
