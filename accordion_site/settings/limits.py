"""Every rate limit and size limit.

Limits on an address are wide enough for a school behind one, so the limits on a player, an account
or a name do the close work.
"""

# allauth does not say when a limit lifts. Its limits share one period, which is then a safe answer.
ACCOUNT_LIMIT_SECONDS = 600
_PERIOD = f"{ACCOUNT_LIMIT_SECONDS}s"

# Counted by game.common.limits in Redis, and lifted while Redis is away.
RATE_LIMITS = {
    "move": {"player": "600/minute"},  # One rate, because each costs a round trip.
    "new_guest": {"address": "2000/10 minutes"},
    "new_game": {"player": "60/minute", "address": "4000/10 minutes"},
    "hint": {"player": "120/minute", "address": "2000/minute"},
    "preferences": {"player": "60/minute"},
    "group": {"player": "60/10 minutes", "address": "1000/10 minutes"},
    "report": {"player": "10/hour", "address": "100/hour"},
    "token": {"player": "20/hour"},
    "export": {"player": "10/hour"},
}

# Counted by allauth in Postgres, so they always hold. A rate is COUNT/PERIOD/WHOSE.
ACCOUNT_RATE_LIMITS = {
    "signup": f"300/{_PERIOD}/ip",
    "login": f"600/{_PERIOD}/ip",
    "login_failed": f"10/{_PERIOD}/key, 200/{_PERIOD}/ip",  # The key is a name at an address.
    "login_name": f"100/{_PERIOD}/key",  # A name, from anywhere.
    "reset_password": f"3/{_PERIOD}/key, 60/{_PERIOD}/ip",  # An email address.
    "reset_password_from_key": f"100/{_PERIOD}/ip",
    "confirm_password": f"10/{_PERIOD}/user",
}

# In bytes. The admin's is for the curator's upload, which may be 2 MB and comes back in a preview.
MAX_BODY = 16 * 1024
MAX_ADMIN_BODY = DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
# The preview of an import sends a tick for each of up to 2,000 deals.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100
