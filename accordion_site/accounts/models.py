from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. Its username is the player's public name."""
