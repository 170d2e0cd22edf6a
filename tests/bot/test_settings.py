import codecs
import os
import traceback
from ipaddress import ip_network
from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.settings import Settings, load_settings

TOKEN = "123456:hush-AB_cd"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(("NARDY_", "BOT_TOKEN", "REDIS_URL", "TELEGRAM_API_URL")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def refusal(action):
    with pytest.raises(StartupError) as caught:
        action()
    assert "hush" not in "".join(traceback.format_exception(caught.value, limit=0))
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_nothing_set_gives_the_defaults():
    assert load_settings().model_dump() == {
        "bot_token": None,
        "redis_url": None,
        "telegram_api_url": None,
        "proxy": None,
        "api_files": None,
        "data_dir": Path("data"),
        "private_rate": 60,
        "group_rate": 20,
        "global_rate": 1800,
        "engines": 2,
        "webhook_url": None,
        "webhook_secret": None,
        "public_url": None,
        "trusted_proxies": (ip_network("127.0.0.0/8"), ip_network("::1")),
        "listen": None,
        "log_format": None,
        "admins": frozenset(),
        "club": None,
        "delay": 10,
        "backups": 7,
    }


def test_every_variable_reaches_its_field(env_file):
    env_file.write_text(
        f"BOT_TOKEN={TOKEN}\n"
        "REDIS_URL=redis://:hush${x}@localhost/2\n"
        "TELEGRAM_API_URL=http://127.0.0.1:8081/\n"
        "NARDY_DATA_DIR=~/games\n"
        "NARDY_PRIVATE_RATE=1\nNARDY_GROUP_RATE=2\nNARDY_GLOBAL_RATE=3\nNARDY_DELAY=0\n"
    )
    settings = load_settings()
    assert settings == Settings(
        bot_token=TOKEN,
        redis_url="redis://:hush${x}@localhost/2",
        telegram_api_url="http://127.0.0.1:8081",
        data_dir=Path.home() / "games",
        private_rate=1,
        group_rate=2,
        global_rate=3,
        delay=0,
    )
    assert "hush" not in repr(settings)


def test_the_example_file_shows_the_defaults(env_file):
    env_file.write_text(EXAMPLE.read_text().replace("# NARDY_", "NARDY_"))
    assert load_settings() == Settings()


def test_the_environment_beats_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("NARDY_DELAY=5\nNARDY_GROUP_RATE=7\nNARDY_GLOBAL_RATE=\nREDIS_URL=''\n")
    monkeypatch.setenv("NARDY_DELAY", ' "6"\r')
    monkeypatch.setenv("NARDY_GROUP_RATE", " ")
    assert load_settings() == Settings(delay=6, group_rate=7)


def test_unknown_and_unprefixed_names_are_ignored(env_file, monkeypatch):
    env_file.write_text("COLOUR=red\nNARDY_COLOUR=red\nDELAY=3\n")
    monkeypatch.setenv("DATA_DIR", "elsewhere")
    assert load_settings() == Settings()


def test_settings_built_directly_inherit_nothing(env_file, monkeypatch):
    env_file.write_text(f"BOT_TOKEN={TOKEN}\n")
    monkeypatch.setenv("REDIS_URL", "redis://localhost")
    settings = Settings(delay=3)
    assert (settings.bot_token, settings.redis_url, settings.delay) == (None, None, 3)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_file_from_notepad_is_read(env_file, mark, encoding):
    text = f' BOT_TOKEN = " {TOKEN} " \r\n\r\n# Папка\r\nNARDY_DATA_DIR=мои нарды  \r\n'
    env_file.write_bytes(mark + text.encode(encoding))
    assert load_settings() == Settings(bot_token=TOKEN, data_dir=Path("мои нарды"))


def test_a_file_in_windows_1251_is_read(env_file):
    env_file.write_text(f"# Токен\nBOT_TOKEN={TOKEN}\n", encoding="cp1251")
    assert load_settings().require_token() == TOKEN
    env_file.write_text("NARDY_DATA_DIR=нарды\n", encoding="cp1251")
    assert load_settings().data_dir == Path("нарды")


def test_an_unclosed_quote_is_reported_by_its_line(env_file):
    env_file.write_text('NARDY_DELAY=5\n\nREDIS_URL="redis://:hush@localhost\n')
    assert refusal(load_settings).startswith("Line 3 of .env")


def test_a_folder_called_env_is_passed_over(env_file):
    env_file.mkdir()
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("NARDY_DELAY", "61", "less than or equal to 60"),
        ("NARDY_DELAY", "-1", "greater than or equal to 0"),
        ("NARDY_PRIVATE_RATE", "0", "greater than 0"),
        ("NARDY_GROUP_RATE", "hush", "integer"),
        ("NARDY_GLOBAL_RATE", "1.5", "integer"),
        ("NARDY_DATA_DIR", "~no-such-user/data", "home folder"),
        ("REDIS_URL", "localhost:6379", "redis://"),
        ("REDIS_URL", "redis://:hush/more@localhost", "redis://"),
        ("TELEGRAM_API_URL", "localhost:8081", "http://"),
        ("TELEGRAM_API_URL", "http://localhost:hush", "http://"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_cause(monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    message = refusal(load_settings)
    assert message.startswith(f"{variable} is not valid")
    assert cause in message


@pytest.mark.parametrize("token", [None, "hush", "12:", ":hush", "bot12:hush", "12:hush hush"])
def test_a_missing_or_malformed_token_points_to_botfather(token):
    message = refusal(Settings(bot_token=token).require_token)
    assert message.startswith("BOT_TOKEN")
    assert "@BotFather" in message


@pytest.mark.parametrize("token", [TOKEN, "1:x", "42:a:b/c"])
def test_any_token_of_digits_and_a_secret_is_taken(token):
    assert Settings(bot_token=token).require_token() == token


@pytest.mark.parametrize("typed", ["1,22", " 1, 22 ", "1 22", "[1, 22]", "1;22,"])
def test_admins_are_listed_in_any_usual_way(monkeypatch, typed):
    monkeypatch.setenv("NARDY_ADMINS", typed)
    assert load_settings().admins == {1, 22}


def test_an_admins_username_is_refused_with_the_way_to_an_id(monkeypatch):
    monkeypatch.setenv("NARDY_ADMINS", "@someone")
    assert "/id" in refusal(load_settings)
