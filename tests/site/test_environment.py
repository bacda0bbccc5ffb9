import json
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burstein_site import environment
from burstein_site.environment import WrongSetting
from tests.site.programs import ROOT, burstein

NOWHERE = "never-contacted.invalid"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://anna:hunter2@127.0.0.1/chess"),
        ("DATABASE_URL", "postgres://anna:hunter2@127.0.0.1:port/chess"),
        ("DATABASE_URL", "postgres://anna:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/first"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/0?timeot=3"),
        ("BURSTEIN_URL", "chess.example.org"),
        ("BURSTEIN_URL", "https://example.org/chess/"),
        ("BURSTEIN_SMTP_URL", "mail://anna:hunter2@127.0.0.1"),
        ("BURSTEIN_SECRET_KEY", "hunter2"),
        ("BURSTEIN_DEBUG", "maybe"),
        ("BURSTEIN_TIME_ZONE", "Europe"),
        ("BURSTEIN_LOG_LEVEL", "loud"),
        ("BURSTEIN_WEB_PROCESSES", "0"),
        ("BURSTEIN_DATA", ROOT / "README.md"),
    ],
)
def test_a_wrong_setting_stops_the_start_in_one_line_that_names_it(tmp_path, name, value):
    result = burstein("serve", "--port", "0", **{"BURSTEIN_DATA": tmp_path, name: value})
    assert result.returncode == 3
    assert result.stderr.startswith(f"burstein: {name} must ")
    assert result.stderr.count("\n") == 1
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("words", "settings", "complaint"),
    [
        (
            ["migrate"],
            {"BURSTEIN_LOGLEVEL": "info"},
            "BURSTEIN_LOGLEVEL is not a setting. Did you mean BURSTEIN_LOG_LEVEL?",
        ),
        (["worker"], {"BURSTEIN_TIME_ZONE": "Europe"}, "BURSTEIN_TIME_ZONE must be a time zone"),
        (["scheduler"], {}, "REDIS_URL must be set"),
        (["worker"], {"REDIS_URL": f"redis://{NOWHERE}/0"}, "BURSTEIN_SECRET_KEY must be set"),
    ],
)
def test_the_services_refuse_in_one_line_too(tmp_path, words, settings, complaint):
    result = burstein(*words, BURSTEIN_DATA=tmp_path, **settings)
    assert (result.returncode, result.stderr.count("\n")) == (3, 1)
    assert result.stderr.startswith(f"burstein: {complaint}")


def test_only_names_that_are_meant_for_the_site_are_refused(monkeypatch):
    monkeypatch.setenv("BURSTEIN_PORT", "tcp://10.0.0.1:80")
    for name in ("BURSTEIN_PUBLISH", "BURSTEIN_WEB_SERVICE_HOST", "BURSTEIN_PORT_80_TCP_ADDR"):
        monkeypatch.setenv(name, "1")
    environment.refuse_unknown_names()
    monkeypatch.setenv("BURSTEIN_PORT", "8000")
    with pytest.raises(WrongSetting, match="BURSTEIN_PORT is not a setting"):
        environment.refuse_unknown_names()
    monkeypatch.setenv("BURSTEIN_DATABASE_URL", "postgres://db/chess")
    with pytest.raises(WrongSetting, match="Did you mean DATABASE_URL"):
        environment.refuse_unknown_names()


@given(
    st.sampled_from(["", "postgres://", "redis://", "https://", "smtp://"]),
    st.text("ab1:/@?=&[]%#. é²", max_size=20),
)
def test_any_address_is_either_read_or_refused_by_name(scheme, rest):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ADDRESS", scheme + rest)
        for read in (
            environment.site_address,
            environment.redis_url,
            environment.mail_server,
            lambda n: environment.database(n, Path()),
        ):
            with suppress(WrongSetting):
                assert bool(read("ADDRESS")) or not (scheme + rest).strip()


@pytest.mark.parametrize("missing", ["BURSTEIN_URL", "BURSTEIN_MAIL_FROM"])
def test_mail_needs_the_sites_address_and_a_sender(tmp_path, missing):
    mail = {"BURSTEIN_SMTP_URL": "smtp://127.0.0.1", "BURSTEIN_MAIL_FROM": "chess@example.org"}
    settings = mail | {"BURSTEIN_URL": "http://localhost", "BURSTEIN_DATA": tmp_path, missing: ""}
    assert burstein("serve", "--port", "0", **settings).stderr.startswith(f"burstein: {missing} must ")


def test_with_nothing_set_the_site_uses_sqlite_and_no_broker_with_debug_off(tmp_path):
    show = "from django.conf import settings as s; import json, sys;"
    show += "print(json.dumps([str(s.DATABASES['default']['NAME']), s.DEBUG, s.REDIS_URL]))"
    result = burstein("manage", "shell", "-v0", "-c", show, BURSTEIN_DATA=tmp_path, DATABASE_URL=" ")
    assert json.loads(result.stdout) == [str(tmp_path / "burstein.sqlite3"), False, ""]


def test_an_https_address_passes_djangos_deployment_checks(tmp_path):
    check = ("manage", "check", "--deploy", "--fail-level", "WARNING")
    assert burstein(*check, BURSTEIN_DATA=tmp_path).returncode == 1
    result = burstein(*check, BURSTEIN_DATA=tmp_path, BURSTEIN_URL="https://chess.example.org/")
    assert result.returncode == 0, result.stderr


def test_a_password_with_escapes_and_the_options_reach_postgresql(monkeypatch):
    monkeypatch.setenv("ADDRESS", "postgresql://anna:a%2Fb%40c@db:6432/chess?sslmode=require")
    database = environment.database("ADDRESS", Path())
    assert (database["PASSWORD"], database["PORT"], database["NAME"]) == ("a/b@c", 6432, "chess")
    assert database["OPTIONS"] == {"sslmode": "require", **environment.POSTGRES_OPTIONS}


def test_simultaneous_first_starts_share_one_private_secret_key(tmp_path):
    path = tmp_path / "secret-key"
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: environment.secret_key("NOT_SET", path), range(8)))
    assert keys == {path.read_text().strip()}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]


def test_two_installations_get_different_keys(tmp_path):
    assert environment.secret_key("NOT_SET", tmp_path / "a") != environment.secret_key(
        "NOT_SET", tmp_path / "b"
    )


def test_an_emptied_key_file_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(WrongSetting, match="secret-key is damaged"):
        environment.secret_key("NOT_SET", tmp_path / "secret-key")
