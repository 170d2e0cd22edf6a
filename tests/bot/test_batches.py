import asyncio

from bot.batches import Batches


async def test_the_first_goes_at_once_and_those_behind_it_together(monkeypatch):
    batches, due = Batches(1), []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda _, call: due.append(call))
    await batches.join()
    gone, *behind = (asyncio.create_task(batches.join()) for _ in range(3))
    await asyncio.sleep(0)
    assert not any(each.done() for each in (gone, *behind))
    gone.cancel()
    due.pop()()
    await asyncio.gather(*behind)
    due.pop()()  # nobody has come since
    assert not due
    await batches.join()
