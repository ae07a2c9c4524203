"""Every rate limit and size limit.

A rate is COUNT/PERIOD/WHOSE. Limits on an address are wide enough for a school behind one, so the
limits on a player, an account or a name do the close work.
"""

# allauth does not say when a limit lifts. Its limits share one period, which is then a safe answer.
ACCOUNT_LIMIT_SECONDS = 600
_PERIOD = f"{ACCOUNT_LIMIT_SECONDS}s"

RATE_LIMITS = {
    # Counted by game.play.limits in Redis, and lifted while Redis is away.
    "move": "600/m/player",  # One rate, because each costs a round trip.
    "new_guest": "2000/10m/ip",
    "new_game": "60/m/player, 4000/10m/ip",
    "hint": "120/m/player, 2000/m/ip",
    "preferences": "60/m/player",
    "group": "60/10m/player, 1000/10m/ip",
    "report": "10/h/player, 100/h/ip",
    "token": "20/h/player",
    "export": "10/h/player",
    # Counted by allauth in Postgres, so they always hold.
    "signup": f"300/{_PERIOD}/ip",
    "login": f"600/{_PERIOD}/ip",
    "login_failed": f"10/{_PERIOD}/key, 200/{_PERIOD}/ip",  # The key is a name at an address.
    "login_name": f"100/{_PERIOD}/key",  # A name, from anywhere.
    "reset_password": f"3/{_PERIOD}/key, 60/{_PERIOD}/ip",  # An email address.
    "reset_password_from_key": f"100/{_PERIOD}/ip",
    "confirm_password": f"10/{_PERIOD}/user",
}
ACCOUNT_RATE_LIMITS = RATE_LIMITS

# In bytes. The admin's is for the curator's upload, which may be 2 MB and comes back in a preview.
MAX_BODY = 16 * 1024
MAX_ADMIN_BODY = DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
