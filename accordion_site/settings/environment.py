"""What depends on where the site runs."""

import environ
import platformdirs

env = environ.Env()

ACCORDION_HOME = env.path("ACCORDION_HOME", platformdirs.user_data_dir("accordion"))
SECRET_KEY = env.str("SECRET_KEY", "")
PUBLIC_URL = env.str("PUBLIC_URL", "http://127.0.0.1:8000")
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
DATABASES = {"default": env.db("DATABASE_URL", "postgres:///accordion")}
REDIS_URL = env.str("REDIS_URL", "redis://127.0.0.1")
CELERY_BROKER_URL = REDIS_URL
MAIL_ENABLED = False
