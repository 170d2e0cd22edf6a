import pytest

from bot.chat.club.organiser.club_draft import ClubDraft
from bot.chat.club.presses import ClubField
from bot.locales import Language, Translator
from tests.command import EXAMPLE_CLUB
from tests.stage import labels, picture


async def test_a_first_run_sets_up_the_club_with_no_restart(stage, player):
    owner = stage.telegram.user("Организатор", language_code="ru")
    await stage.stop()
    await stage.start(admins={owner.id})
    for answer in ("/setup", "Клуб <Зары>", "Играем в длинные.", "ул. Морская, 1"):
        await stage.say(owner, answer)
    owner.send_location(43.585, 39.723)
    await stage.settle()
    for answer in ("По средам с 18:00", "Занятие — 500 ₽\nАбонемент 3 000 руб.", "+7 000 111"):
        await stage.say(owner, answer)
    await stage.tap(owner, labels(owner.chat.last)[4])
    assert "черновик" in owner.chat.last.text
    assert "Зары" not in (await stage.say(player, "/start")).text
    await stage.tap(owner, "Сохранить")
    assert "Клуб <Зары>" in (await stage.say(player, "/start")).text
    club = (await stage.say(player, "/club")).text
    assert all(part in club for part in ("Морская", "По средам", "3 000 руб.", "+7 000 111"))
    await stage.wait(1)
    described = [call for call in stage.telegram.calls if call.method == "setMyDescription"]
    assert "Клуб <Зары>" in described[-1].params["description"]


async def test_a_changed_file_leaves_unrelated_edits_alone(
    stage, organiser, player, visit, tmp_path
):
    await visit(organiser.user, "/setup", "Prices", "Single lesson")
    await visit(organiser.user, "650 ₽", "Hours")
    await visit(organiser.user, "Fridays", "Save")
    file = tmp_path / "club.toml"
    file.write_text(EXAMPLE_CLUB.read_text("utf-8").replace('"free"', '"a gift"'), "utf-8")
    await stage.stop()
    await stage.start(club=file)
    club = (await stage.say(player, "/club")).text
    assert all(part in club for part in ("650 ₽", "Fridays", "a gift")) and "500" not in club


async def test_a_discarded_edit_changes_nothing(stage, organiser, player, visit):
    await visit(organiser.user, "/setup", "Title")
    await visit(organiser.user, "Another name", "Discard")
    assert "Fishka" in (await stage.say(player, "/club")).text


async def test_the_logo_is_shown_with_the_club(stage, organiser, player, visit):
    await visit(organiser.user, "/setup", "Logo")
    organiser.user.send_photo(picture())
    await stage.settle()
    await stage.tap(organiser.user, "Save")
    await stage.say(player, "/club")
    assert any(message.photo for message in player.chat.messages)


@pytest.mark.parametrize(
    "typed", ["Урок — 1 500 ₽", "Урок - 1 500 ₽", "Урок: 1 500 ₽", " Урок  1\u00a0500 ₽ "]
)
def test_a_price_is_read_however_it_is_typed(typed):
    draft = ClubDraft(id=1)
    draft.set(Translator(Language.RUSSIAN), ClubField.PRICE, -1, typed)
    [price] = draft.after.prices
    assert (price.name, price.price) == ({"ru": "Урок"}, {"ru": "1 500 ₽"})
