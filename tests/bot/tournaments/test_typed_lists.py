"""Lists as people type them give the right people, or a question."""

from pathlib import Path

import pytest

from bot.tournaments.typed_lists import looks_like_result, read_list
from tests.stage import labels

CASES = Path(__file__).with_name("cases")
THREE = ["Сомов Пётр", "Галстян Арам", "Орлова Вера"]


def case(name):
    return (CASES / f"list-{name}.txt").read_text()


def read(text):
    """The names, with each unclear line's text after a question mark."""
    lines = [line for line in read_list(text) if line.readings]
    assert not any(map(looks_like_result, lines))
    return [line.readings[0][0] if line.sure else f"?{line.text}" for line in lines]


async def names(club):
    context = await club.context()
    return [context.roster.people[each.person].name for each in context.tournament.entrants]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (case("initials"), ["Сомов А.С.", "Сомов С.А.", "Орлова В.Н."]),
        (case("details"), THREE),
        (case("heading"), [*THREE, "?Резерв: Дроздов Глеб"]),
        (case("marks"), THREE),
        (case("oneline"), ["Сомов Пётр", "?Тула"]),
        (case("columns"), ["Сомов Пётр Александрович", "Галстян Арам"]),
        (case("columns").replace("\t", "    "), ["Сомов Пётр Александрович", "Галстян Арам"]),
        ("№\tФамилия\tИмя\tГород\n1\tСомов\tПётр\tТула\n2\tГалстян\tАрам\tХимки", THREE[:2]),
        ("Тула\tСомов Пётр\t1850\nХимки\tГалстян Арам\t1710", THREE[:2]),
        ("Сомов\tТула\nОрлова\tХимки", ["?Сомов Тула", "?Орлова Химки"]),
        ("🔟 Сомов Пётр ✅\n1️⃣1️⃣Галстян Арам 👍🏻\n⑫ Орлова Вера +", THREE),
        ("✅ Сомов Пётр\n🔹Галстян Арам\n№3 Орлова Вера.", THREE),
        ("1 - Сомов Пётр - Тула\n2) Галстян Арам, КМС, 1710\n3. Орлова Вера г. Тула", THREE),
        ("Сомов Пётр +7 900 123-45-67\nГалстян Арам @aram оплатил 500р\nОрлова Вера 9 лет", THREE),
        ("1. Сомов Пётр 2. Галстян Арам 3. Орлова Вера", THREE),
        ("Участники: Сомов Пётр, Галстян Арам; Орлова Вера", THREE),
        ("Сомов Пётр (Тула, 1850), Галстян Арам (Химки)", THREE[:2]),
        ("Турнир 6 марта в 12:00\r\n\r\nСомов Пётр\r\nГалстян Арам\r\nИтого 2", THREE[:2]),
        ("Ждём всех!\n1. Сомов Пётр\n2. Галстян Арам", ["?Ждём всех!", *THREE[:2]]),
        ("1. Сомов Пётр\n2. Галстян Арам\nОрлова Вера\n4.\n5.", THREE),
        ("Сомов Пётр Кашира 1850\nОрлова Вера", ["?Сомов Пётр Кашира 1850", "Орлова Вера"]),
        ("Арам +\nВера, Глеб\nАни и Гоар", ["Арам", "?Вера, Глеб", "?Ани и Гоар"]),
        ("1. Сомов Пётр +1\n2. Орлова Вера", ["?Сомов Пётр +1", "Орлова Вера"]),
        (
            "Субботин Глеб\nСреда Анна\nМария Петрова-Водкина",
            ["Субботин Глеб", "?Среда Анна", "Мария Петрова-Водкина"],
        ),
        ("Сомов Пётр 12.03.2015\nГалстян Арам, 2014 г.р.", THREE[:2]),
        (
            "Нардинов Ильхам\nЗапасов Тенгиз\nАлиев Али Гасан оглы",
            ["Нардинов Ильхам", "Запасов Тенгиз", "Алиев Али Гасан оглы"],
        ),
        ("Владимир\tСомов Пётр\t1500\nСаратов\tГалстян Арам\t1600", THREE[:2]),
        ("Сомов Пётр, Саратов\nГалстян Арам (Ростов-на-Дону) не оплатил", THREE[:2]),
        ("Всем привет\nСомов Пётр\nГалстян Арам\nНачало в 13\nВзнос 500\nСпасибо", THREE[:2]),
        ("1.Иванов И.И.2.Петров П.П.3.Ким О.", ["Иванов И.И.", "Петров П.П.", "Ким О."]),
        ("сомов пётр\nгалстян арам", ["сомов пётр", "галстян арам"]),
        ("спасибо", []),
        ("1. Сомов Пётр Москва\n2. Галстян Арам Красногорск 1500", THREE[:2]),
        ("1;Дзгоев;Сослан;Беслан\n2;Ооржак;Буян;Кызыл", ["Дзгоев Сослан", "Ооржак Буян"]),
        ("Сомов Пётр, Нижний Новгород\nГалстян Арам (Московская обл.)", THREE[:2]),
        ("Абдулла уулу Нурлан\nОрлова Вера", ["Абдулла уулу Нурлан", "Орлова Вера"]),
        (
            "Сомов Пётр\nНе придут:\nЖенщины:\nОрлова Вера",
            ["Сомов Пётр", "?Не придут: Орлова Вера"],
        ),
        (
            "Под вопросом\nОрлова Вера\nТочно придут:\nСомов Пётр",
            ["?Под вопросом: Орлова Вера", "Сомов Пётр"],
        ),
        ("Ann, Bob, Cat", ["Ann", "Bob", "Cat"]),
        ("Ann (2)\nPlayer 7", ["Ann (2)", "Player 7"]),
    ],
)
def test_a_list_is_read(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("row", "likeliest"),
    [
        ("Иванов, Петров, Сидоров", ["Иванов", "Петров", "Сидоров"]),
        ("Ким, Орлов, Цой", ["Ким", "Орлов", "Цой"]),
        ("Иванов Иван\tПетров Пётр\tКим Олег", ["Иванов Иван", "Петров Пётр", "Ким Олег"]),
        ("Иванов Иван, Петров, Сидоров", ["Иванов Иван", "Петров", "Сидоров"]),
        ("Иванов Петров Сидоров", ["Иванов", "Петров", "Сидоров"]),
        ("Арам Борис Вера Глеб", ["Арам", "Борис", "Вера", "Глеб"]),
        ("Белых Анна (и Белых Миша)", ["Белых Анна", "Белых Миша"]),
        ("Белых Анна (+ дочь Маша)", ["Белых Анна"]),
        ("Гусев Лев (+1)", ["Гусев Лев"]),
        ("Гусев Лев+1 ✅", ["Гусев Лев"]),
        ("Петров Пётр (не придёт)", ["Петров Пётр"]),
        ("Петров Пётр — отказ", ["Петров Пётр"]),
        ("Петров Пётр ❌", ["Петров Пётр"]),
        ("Петров Пётр с сыном", ["Петров Пётр"]),
        ("Петров Пётр: я буду", ["Петров Пётр"]),
        ("Петров не придет", ["Петров"]),
        ("Отметка времени", ["Отметка"]),
        ("Дзгоев Сослан, Ажиба Аслан", ["Дзгоев Сослан", "Ажиба Аслан"]),
        ("Ооржак Шолбан - Монгуш Херел", ["Ооржак Шолбан", "Монгуш Херел"]),
        ("Галстян - Сомов", ["Галстян", "Сомов"]),
        ("Иванов\tПетров", ["Иванов", "Петров"]),
        ("Иван/Павел", ["Иван", "Павел"]),
        ("Борис с сыном", ["Борис"]),
        ("Братья Ивановы", ["Ивановы"]),
        ("~Рустам~", ["Рустам"]),
        ("Нижний Новгород", ["Нижний Новгород"]),
        ("Лев Карпов, [01.03.2027 10:15]", ["Лев Карпов"]),
        ("Буду", ["Буду"]),
        ("свободно", ["свободно"]),
        ("@aram77", ["@aram77"]),
    ],
)
def test_a_row_with_more_in_it_than_a_name_is_asked_about(row, likeliest):
    *_, line = read_list(f"Сомов Пётр\nОрлова Вера\n{row}")
    assert (line.sure, line.readings[0]) == (False, likeliest)


async def test_initials_in_another_order_are_another_person(club):
    await club.create("Over the board")
    assert "Added (3)" in (await club.add(case("initials"))).text
    assert "Already in: Сомов С.А." in (await club.say("сомов с. а.")).text


async def test_those_known_are_matched_whatever_follows_the_name(club):
    await club.create("Over the board", title="Earlier")
    await club.add("Пётр Сомов", "Арам Галстян", "Вера Орлова")
    await club.create("Over the board")
    await club.add(case("details"))
    assert len((await club.context()).roster.people) == len(await names(club)) == 3


async def test_a_longer_form_of_a_known_name_is_asked_about(club):
    await club.create("Over the board", title="Earlier")
    await club.add("Пётр Сомов", "Галстян А.")
    await club.create("Over the board")
    asked = await club.add(case("columns"))
    assert "like «Сомов Пётр Александрович" in asked.text and await names(club) == []
    assert "Unclear, so not added yet" in (await club.panel()).text
    await club.tap("To settle: 2", "Пётр Сомов", "Someone new")
    assert await names(club) == ["Пётр Сомов", "Галстян Арам"]


async def test_a_heading_is_named_and_a_line_of_two_is_asked_about(club):
    await club.create("Over the board")
    added = await club.add("Участники на субботу:", "Арам +", "Вера, Глеб")
    assert "Added (1): Арам." in added.text and "«Участники на субботу»" in added.text
    pressed = next(key for key in added.buttons if key.text == "Вера + Глеб")
    for _ in range(2):
        again = club.organiser.press(added, pressed)
        await club.stage.settle()
    assert await names(club) == ["Арам", "Вера", "Глеб"] and "answered" in again.text
    assert "looks like a result" in (await club.add("Арам Борис 5:3")).text


async def test_one_name_from_two_towns_is_not_merged_in_silence(club):
    await club.create("Over the board")
    await club.add("1. Сомов Пётр (Тула)", "2. Сомов Пётр (Химки)")
    await club.tap("Someone new")
    assert await names(club) == ["Сомов Пётр", "Сомов Пётр (Химки)"]


async def test_a_typed_name_does_not_enter_a_telegram_user_unasked(club):
    await club.create("Over the board", title="Earlier")
    [ann] = await club.sign_up("Ann")
    await club.create("Over the board")
    before = len(ann.chat.messages)
    assert "Ann · has an account" in labels(await club.add("Ann"))
    await club.tap("Someone new")
    context = await club.context()
    assert [context.account(each.person) for each in context.tournament.entrants] == [None]
    assert len(ann.chat.messages) == before
