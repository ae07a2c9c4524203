"""What is the same wherever the site runs."""

from pathlib import Path

from csp.constants import NONE, SELF

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates inside the package; a checkout keeps them at the top.
TEMPLATES_FOLDER = _PACKAGE / "templates"
if not TEMPLATES_FOLDER.is_dir():
    TEMPLATES_FOLDER = _PACKAGE.parent / "templates"

INSTALLED_APPS = [
    "accordion_site",
    "accordion_site.stack",
    "accounts",
    "accordion_site.owner",
    "leaderboard",
    "game.curation",
    "game.races",
    "game.featured",
    "game.puzzles",
    "game.runs",
    "game.guide",
    "game.history",
    "game.coach",
    "game.ratings",
    "game.push",
    "game.play",
    # After game.play, whose receiver must be the first to hear of a sign-in.
    "game.puzzles.course",
    "game.deals",
    "common",
    "accordion_site.owner.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "corsheaders",
    "csp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "accordion_site.stack.middleware.monitor_requests",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "game.play.languages.follow_browser",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "game.play.middleware.recognise_player",
    "accounts.middleware.LimitsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "common.middleware.RefusalMiddleware",
    "accounts.stale_forms.StaleFormMiddleware",
]

CSRF_FAILURE_VIEW = "accounts.stale_forms.csrf_failure"

ROOT_URLCONF = "accordion_site.urls"
WSGI_APPLICATION = "accordion_site.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["common.templatetags.stamps"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.play.preferences.preferences_context",
            ],
        },
    },
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}
