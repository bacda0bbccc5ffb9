"""Django's settings. Whatever differs between installations comes from the environment.

docs/configuration.md lists the variables.
"""

from burstein_site import environment, static_files
from burstein_site.environment import PACKAGE

DEBUG = environment.boolean("BURSTEIN_DEBUG")
REDIS_URL = environment.redis_url("REDIS_URL")
TIME_ZONE = environment.time_zone("BURSTEIN_TIME_ZONE")
WEB_PROCESSES = environment.integer("BURSTEIN_WEB_PROCESSES", default=1, maximum=64)
_log_level = environment.choice("BURSTEIN_LOG_LEVEL", ("debug", "info", "warning", "error"), "warning")
_address = environment.site_address("BURSTEIN_URL")
DATA_DIR = environment.data_folder("BURSTEIN_DATA")
DATABASES = {"default": environment.database("DATABASE_URL", sqlite_file=DATA_DIR / "burstein.sqlite3")}
SECRET_KEY = environment.secret_key("BURSTEIN_SECRET_KEY", key_file=DATA_DIR / "secret-key")

INSTALLED_APPS = [
    "burstein_site",
    "tournaments",
    "burstein_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "burstein_site.content_security_policy.ContentPolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "burstein_site.htmx_responses.HtmxResponseMiddleware",
    "burstein_site.error_pages.OutageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # Most requests for a public page end here, and meet none of the middleware below.
    "tournaments.views.public.fast_path.FastPathMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "burstein_site.cache_headers.PrivateByDefaultMiddleware",
    "tournaments.views.request_limits.RequestLimitMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tournaments.views.visitor_cookie.VisitorCookieMiddleware",
    "burstein_site.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournaments.views.federation.report_middleware.CompareReportsMiddleware",
]
# From this many requests for public pages, a process may answer by what it read a quarter of a second ago.
BUSY_FROM_REQUESTS_A_SECOND = 50

ROOT_URLCONF = "burstein_site.urls"
WSGI_APPLICATION = "burstein_site.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Pages

# A wheel carries the templates and the manual inside this package; a checkout has them at its top.
_TOP = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATE_DIR = _TOP / "templates"
DOCS_DIR = _TOP / "docs"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "tournaments.templatetags.formats",
                "tournaments.templatetags.money",
                "tournaments.templatetags.wording",
                "tournaments.templatetags.remembered_url",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Static files are served from the packages themselves, so there is no collectstatic step.
STATICFILES_DIRS = [("pictures", DOCS_DIR / "pictures")]
STATIC_URL = f"/static/{static_files.fingerprint(PACKAGE / 'static', DOCS_DIR / 'pictures')}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("tr", "Türkçe"), ("ru", "Русский")]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
FORMAT_MODULE_PATH = "burstein_site.locale"

# Five megabytes of text triple when a form encodes them, and a form may hold several fields per player.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

# Accounts

AUTH_USER_MODEL = "tournaments.User"
AUTHENTICATION_BACKENDS = ["burstein_site.sessions.Backend"]
SESSION_ENGINE = "burstein_site.sessions"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# Security

SITE_URL = f"{_address.scheme}://{_address.netloc.lower()}" if _address else ""
# Without BURSTEIN_URL any host name is allowed, since phones at a venue reach a laptop by its IP address.
ALLOWED_HOSTS = ["*"]
if _address:
    _host = _address.hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _address and _address.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
# Whether a whole domain is HTTPS only is for its owner to decide, not for one site on it.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Mail

_smtp = environment.mail_server("BURSTEIN_SMTP_URL")
SENDS_MAIL: bool = _smtp is not None
if _smtp:
    if not SITE_URL:
        raise environment.WrongSetting(
            "BURSTEIN_URL", "must be set with BURSTEIN_SMTP_URL: links in mail use it."
        )
    DEFAULT_FROM_EMAIL = environment.sender("BURSTEIN_MAIL_FROM")
    EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp", _smtp.scheme == "smtps"
    EMAIL_BACKEND, EMAIL_TIMEOUT = "tournaments.jobs.smtp.Backend", 20

# Jobs. Redis only wakes the workers: nothing is cached or counted there, so no page depends on it.

CELERY_BROKER_URL = REDIS_URL
if REDIS_URL.lower().startswith("rediss:"):
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}  # by default kombu accepts any certificate
# A job's state is a database row. With no result backend and no retries, a request that publishes
# while Redis is frozen waits a few seconds, and the row is sent again later.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# This does not affect our tasks, which are acknowledged as they start. If it is unset, Celery warns at each outage.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
# A busy worker must leave messages to the others. With the multiplier alone it takes one more per process.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_DISABLE_PREFETCH = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "burstein_site.log_redaction.Formatter"}},
    "filters": {"explained": {"()": "burstein_site.request_log.Filter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": _log_level.upper()},
    "loggers": {
        "django": {"handlers": [], "level": _log_level.upper()},
        "django.template": {"level": "ERROR"},  # its debug lines quote a page's whole context
        # Its warnings quote the URL of every refused request, including mistyped private links.
        "django.request": {"level": "WARNING" if DEBUG else "ERROR", "filters": ["explained"]},
    },
}
