"""Work grows in step with a crowd or a history. It is counted here, and timed in a benchmark."""

import asyncio

from bot.links import PageKind
from bot.matches.referee import Referee
from bot.tournaments import online_matches, roster, summaries
from rules.rating import Rating
from tests.pages import page_of, serving_pages


def counting(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)

    def counted(*arguments, **options):
        calls.append(arguments)
        return function(*arguments, **options)

    monkeypatch.setattr(owner, name, counted)
    return calls


async def test_a_new_watcher_costs_the_others_nothing(stage, club):
    async with serving_pages(stage) as pages:
        await club.create("Over")
        mover, _ = await stage.begin("/long 1")
        await (player := await pages.join(mover)).move()
        await stage.settle()
        urls = {
            "match": page_of(mover),
            "tournament": stage.app.site.links.url(PageKind.TOURNAMENT, club.id),
        }
        for kind, url in urls.items():
            tabs = []
            for _ in range(30):
                tabs.append(await pages.open(url))
                await tabs[-1].receives(kind)
            assert {sum(f'"type":"{kind}"' in text for text in tab.raw) for tab in tabs} == {1}
        await club.add("Арам")
        await player.send("say", value="resign_match")
        await stage.until(lambda: all("Арам" in tab.last["tournament"]["html"] for tab in tabs))
        await asyncio.gather(*(tab.sees(lambda match: match["replay"]) for tab in pages.tabs[:31]))


async def test_forfeits_that_fall_together_are_each_worked_out_once(stage, club, monkeypatch):
    await club.create("Online", "Sprint", "Swiss, to losses")
    await club.begin_online(*(f"Player {n}" for n in range(16)))
    tables = [pairing.match for pairing in (await club.state()).current.pairings]
    forfeits = counting(monkeypatch, online_matches, "_forfeit")

    async def run_out(tx):
        for table_id in tables:
            referee = await Referee.at(tx, table_id)
            referee.table.waiting_since = tx.now - referee.table.ready_wait
            referee.save()

    await stage.app.store.transact(run_out)
    await stage.wait(5)
    assert not await club.playing() and len(tables) <= len(forfeits) < 2 * len(tables)


async def test_a_pasted_list_goes_through_the_roster_only_a_few_times(club, monkeypatch):
    await club.create("Over")
    await club.add(*(f"Старый {n}-й" for n in range(100)))
    keys = counting(monkeypatch, roster, "name_key")
    assert "Added (100)" in (await club.say("\n".join(f"Новый {n}-й" for n in range(100)))).text
    assert len(keys) < 10 * 200


async def test_history_is_worked_out_again_only_as_far_as_it_has_changed(stage, club, monkeypatch):
    monkeypatch.setattr(summaries, "_STILL_CHANGING", 1)
    for title, rival in (("First", "Bob"), ("Second", "Bob"), ("Third", "Cat")):
        await club.create("Over", "Knock-out", title=title)
        [ann, _] = await club.sign_up("Ann", rival)
        await club.publish()
        await club.finish_round()
    before = (await club.say("/me", ann)).text
    parsed = counting(monkeypatch, summaries.Summary, "model_validate_json")
    rated = counting(monkeypatch, Rating, "after")
    assert (await club.say("/me", ann)).text == before and not parsed and not rated
    await club.say("Cat Ann 7:0")
    await club.tap("Confirm")
    after = (await club.say("/me", ann)).text
    assert after != before and (len(parsed), len(rated)) == (1, 2)
    summaries._last_rated.clear()
    assert (await club.say("/me", ann)).text == after
