"""Every rate limit and size limit.

Limits on an address are wide enough for a school behind one, so the limits on a player, an account
or a name do the close work.
"""

# Each web process counts these for itself.
RATE_LIMITS = {
    "move": {"player": "600/minute"},
    "new_guest": {"address": "2000/10 minutes"},
    "new_game": {"player": "60/minute", "address": "4000/10 minutes"},
    "hint": {"player": "120/minute", "address": "2000/minute"},
    "preferences": {"player": "60/minute"},
    "group": {"player": "60/10 minutes", "address": "1000/10 minutes"},
    "chat_test": {"player": "10/10 minutes", "address": "100/10 minutes"},
    "report": {"player": "10/hour", "address": "100/hour"},
    "token": {"player": "20/hour"},
    "export": {"player": "10/hour"},
    "new_race": {"player": "30/10 minutes", "address": "1000/10 minutes"},
    "race": {"player": "240/minute", "address": "6000/10 minutes"},
}

# Postgres counts these, so they hold for the whole site. The target is the account or the email
# address that the attempt is aimed at.
GUESS_LIMITS = {
    "signup": {"address": "300/10 minutes"},
    "login": {"address": "600/10 minutes"},
    # Names are public, so one guesser must not be able to lock a name's owner out.
    "login_failed": {"target_at_address": "10/10 minutes", "address": "200/10 minutes"},
    "login_name": {"target": "100/10 minutes"},
    "reset_password": {"target": "3/10 minutes", "address": "60/10 minutes"},
    "reset_password_from_key": {"address": "100/10 minutes"},
    "second_factor": {"target": "10/10 minutes"},
    "race_code": {"address": "100/hour"},
    "confirm_password": {"target": "10/10 minutes"},
}

# The table above does the work of allauth's own counter, which takes a lock and refuses whoever has
# not got it within a second. That befalls a class that signs up together.
ACCOUNT_RATE_LIMITS = False

# In bytes. The admin's is for the curator's upload, which may be 2 MB and comes back in a preview.
MAX_BODY = 16 * 1024
MAX_ADMIN_BODY = DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
# The preview of an import sends a tick for each of up to 2,000 deals.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100
