"""The desk, the clock's reports and a parent's page, with scripts off."""

import csv
import re
from importlib.resources import files
from io import StringIO

from tests.bot.web.desk_steps import NAMES, Desk
from tests.bot.web.steps import shown_address, sign_up

FOUR = ["Ann", "Bob", "Cat", "Dan"]


async def under_way(pages, organiser, names=FOUR, **rules):
    desk = await Desk.set_up(pages, organiser, names, **rules)
    await desk.publish()
    return desk


async def test_only_an_organiser_sees_or_changes_the_desk(pages, organiser):
    desk = await under_way(pages, organiser, NAMES[:4])
    guest, before = await pages.visit("/app/friend"), await desk.state()
    await guest.press("Make a link", name="Gia")
    sheets = [f"/print/{each}" for each in ("pairings", "slips", "cards", "standings", "protocol")]
    for page in ["", "/players", "/players/1", "/more", "/t/1/1", *sheets, "/results.csv"]:
        assert "Only the club's organisers" in await guest.open(desk.url + page), page
        if not page.endswith("csv"):
            await organiser.open(desk.url + page)
            assert organiser.status == 200
            for form in organiser.html.forms[:-1]:  # the last one sets the language
                assert "Сомов" not in await guest.press(form, settle=False)
    assert await desk.state() == before


async def test_fees_add_up_with_a_discount_and_a_later_change_of_the_fee(pages, organiser):
    desk = await Desk.set_up(pages, organiser, FOUR)
    await desk.press("/players", "mark", person=1, mark="paid", on="on")
    assert "Type a number" in await desk.press("/players/2", "amount", amount="a lot")
    await organiser.press("amount", amount="300")
    await organiser.open(desk.url.replace("/desk", "/edit"))
    await organiser.press("Save", fee="1 000 руб., детям до 12 лет бесплатно")
    shown = await desk.press("/players", "mark", person=3, mark="paid", on="on")
    assert "paid: 3" in shown and "Fees: 1,800 ₽" in shown


async def test_the_format_takes_what_was_changed_and_another_games_usual_terms(pages, organiser):
    desk = await Desk.set_up(pages, organiser, game="short", system="rounds", limit="5", delay="12")
    rules = (await desk.state()).rules
    assert (rules.limit, rules.length, rules.bank, rules.delay, rules.cube) == (
        5,
        9,
        1080,
        12,
        True,
    )
    assert "from 1 to 25" in await desk.press("/more", "format", length="70", cube=[])
    await organiser.press("format", length="3")
    rules = (await desk.state()).rules
    assert (rules.length, rules.bank, rules.cube) == (3, 360, False)


async def test_a_result_sent_again_counts_once_and_never_replaces_a_newer_one(pages, organiser):
    desk = await under_way(pages, organiser)
    form, (one, other) = organiser.form("result"), (await desk.state()).current.at_table(1).people
    for _ in range(2):
        await organiser.press(form, outcome=f"{one}:3")
        assert organiser.status == 200
    assert "entered meanwhile" in await organiser.press(form, outcome=f"{other}:0")
    await organiser.open(await desk.table_url(1))
    await organiser.press("clear")
    assert "changed meanwhile" in await organiser.press(form, outcome=f"{one}:3")
    assert len((await desk.state()).current.playing) == 2


async def test_a_knock_outs_correction_offers_both_ways_and_the_protocol_notes_it(pages, organiser):
    desk = await under_way(pages, organiser, system="knockout")
    champion, beaten = await desk.names_at(1)
    await desk.play_out()
    await desk.press("/more", "referee", referee="<b>Иванова</b> О. П.")
    await organiser.open(await desk.table_url(1, 1))
    loser = (await desk.state()).rounds[0].at_table(1).second
    assert "Reopen the later matches" in await organiser.press("pick", outcome=f"{loser}:4")
    await organiser.press("Leave the places as played")
    protocol = await organiser.open(f"{desk.url}/print/protocol")
    facts = ("Final protocol", "1 March 2027", "Ленинградская", "Knock-out", "<b>Иванова</b> О. П.")
    assert all(each in protocol for each in (*facts, "Signature", "3–4"))
    assert f"was corrected to {beaten} 7:4 {champion}" in protocol
    await organiser.open(f"{desk.url}/results.csv")
    rows = csv.reader(StringIO(organiser.source), delimiter=";")
    assert [*rows][1][:2] == ["1", champion]


async def test_the_standings_say_what_decides_each_tie(pages, organiser):
    desk = await under_way(pages, organiser, NAMES[:7], system="rounds", limit="3")
    await desk.play_out()
    shown = await organiser.open(f"{desk.url}/print/standings")
    assert "lower on: Buchholz" in shown and "½" in shown and "half the number of rounds" in shown
    for each in (await desk.context()).standings().values():
        assert [*each.buchholz_parts] == [1, 2, 3]


async def test_typed_results_leave_the_bad_lines_to_be_mended(pages, organiser):
    desk = await under_way(pages, organiser)
    shown = await desk.press("", "typed", results="стол 1 7:2\nстол 2 6:2")
    assert "Recorded: 1" in shown and ["results", "стол 2 6:2"] in organiser.form("typed")["fields"]
    one, other = await desk.names_at(1)
    await organiser.press("typed", results=f"{other} {one} 7:0")
    assert f"Change it to {other} 7:0 {one}?" in await organiser.follow("Correct round 1")


async def test_a_typed_table_is_one_of_the_round_on_the_screen(pages, organiser):
    desk = await under_way(pages, organiser)
    old = organiser.form("typed")
    await desk.finish_round()
    await desk.publish()
    assert "has a result" in await organiser.press(old, results="стол 1 3:7")
    assert len((await desk.state()).current.playing) == 2
    assert "From the next round" in await desk.press("/players", "add", names="Eve")
    assert "Signed up: 5" in await organiser.open(desk.url.removesuffix("/desk"))


async def test_the_day_is_found_edited_and_cancelled_after_its_start(stage, pages, organiser):
    desk = await Desk.set_up(pages, organiser, FOUR[:3])
    gia = await sign_up(pages, desk.event, "Gia")
    await desk.publish()
    await stage.wait(3 * 3600)
    await organiser.open("/app/organiser")
    await organiser.follow("Кубок весны")
    await organiser.follow("Edit")
    assert "format cannot change" in await organiser.press("Save", game="sprint")
    await organiser.press("Save", game="", venue="The small hall")
    assert "The small hall" in await gia.open(desk.public)
    await organiser.open(desk.url)
    typing = organiser.form("typed")
    await organiser.open(desk.url.removesuffix("/desk"))
    await organiser.press("cancel")
    await stage.wait(5)
    assert "Cancelled: Кубок весны" in await gia.open("/app/") and "is cancelled" in await gia.open(
        desk.public
    )
    assert "is cancelled" in await organiser.press(typing, results="стол 1 7:2")


async def test_a_request_from_someone_typed_in_and_a_link_need_no_telegram(pages, organiser):
    desk = await under_way(pages, organiser, ["Петросян Арам", "Миша Орлов"])
    await desk.press("/players/2", "link")
    mother = await pages.visit(link := shown_address(organiser))
    await mother.press("That is my child")
    assert "Миша Орлов Round 1, table 1" in await mother.open(desk.event)
    assert "has been used" in await mother.open(link)
    aram = await pages.visit(desk.event)
    await aram.press("apply", name="Aram")
    await desk.press("/players", "decline")
    assert "declined your request" in await aram.open("/app/")
    aram = await pages.visit(desk.event)
    await aram.press("apply", name="Арам Петросян")
    await desk.press("/players", "It is Петросян Арам")
    assert "Your opponent: Миша Орлов" in await aram.open(desk.event)


async def test_the_club_keeps_a_typed_name_when_the_guest_joined_to_it_goes_idle(
    stage, pages, organiser
):
    desk = await under_way(pages, organiser, FOUR[:2])
    await desk.press("/players/1", "link")
    await (await pages.visit(shown_address(organiser))).press("That is me")
    await desk.play_out()
    await stage.wait(179 * 24 * 3600)
    await organiser.open("/app/")
    await stage.wait(2 * 24 * 3600)
    people = (await desk.context()).roster.people.values()
    assert [(each.name, each.account) for each in people] == [("Ann", None), ("Bob", None)]


def test_the_documents_scripts_have_no_syntax_that_chromium_76_lacks():
    static, names = files("bot.web") / "static", ["site.js", "real-clock.js", "clock-worker.js"]
    for name in names:
        source = re.sub(r"/\*.*?\*/|//[^\n]*", "", (static / name).read_text(), flags=re.S)
        names += sorted(set(re.findall(r'from "\./([\w-]+\.js)"', source)) - set(names))
        assert not re.search(r"\?\.|\?\?|\|\|=|&&=|#\w+\(|replaceChildren|\.at\(", source), name
    assert "connection.js" in names


async def test_a_parent_on_the_site_enters_a_child_and_reports(pages, organiser):
    desk = await Desk.set_up(pages, organiser, ["Ann"])
    mother = await pages.visit(desk.event)
    shown = await mother.press("enter_child", name="Mother", child_name="Миша Орлов")
    assert "Миша Орлов ✅ On the list" in shown and "Signed up: 2" in shown
    assert "Орлов" not in (await pages.visit(desk.public)).source
    await desk.publish()
    await mother.open(desk.event)
    assert "Миша Орлов reports: Миша Орлов 7:4 Ann" in await mother.press("report", outcome="2:4")
    assert "7:4?" in await organiser.open(desk.url)


async def test_one_networks_children_take_no_more_than_its_share_of_places(pages, organiser):
    desk = await Desk.set_up(pages, organiser)
    await organiser.open(desk.url.replace("/desk", "/edit"))
    await organiser.press("Save", places="4")
    parent = await pages.visit(desk.event, network="100.70.0.1")
    for name in ("One", "Two", "Three", "Four"):
        shown = await parent.press("enter_child", name="Parent", child_name=name)
    assert "no free place for a child" in shown
    assert "waiting" in (await sign_up(pages, desk.event, "Gia", network="100.70.0.1")).text


def offering(desk, table, played, outcome):
    fields = [["do", "offer"], ["round", str(played.id)], ["outcome", outcome]]
    return {"action": desk.clock_url(table).removeprefix(desk.pages.origin), "fields": fields}


async def test_a_clocks_result_is_a_players_report_or_waits_for_the_desk(pages, organiser):
    desk = await Desk.set_up(pages, organiser)
    gia, lev = [await sign_up(pages, desk.event, name) for name in ("Gia Orlova", "Lev Somov")]
    await desk.publish()
    played, stranger = (await desk.state()).current, await pages.visit(desk.clock_url(1))
    assert "Gia O." in stranger.text and "Orlova" not in stranger.source
    await stranger.press(offering(desk, 1, played, "1:3"))
    assert stranger.cookie is None and "7:3?" in await organiser.open(desk.url)
    for player in (gia, gia, stranger):
        await player.press(offering(desk, 1, played, "1:3"))
        assert (await desk.state()).current.playing
    await lev.press(offering(desk, 1, played, "1:3"))
    assert not (await desk.state()).current.playing
    assert "already in" in await stranger.press(offering(desk, 1, played, "2:0"))
    assert "no such page" in await stranger.open(desk.clock_url(1)[:-1])
