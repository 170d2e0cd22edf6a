"""Entries by name and the accounts behind them: requests, joins and children."""

from tests.stage import find, labels, link_in, opens, texts


async def listed(club):
    context = await club.context()
    people = (context.roster.people[each.person] for each in context.tournament.entrants)
    return sorted(((each.name, each.account) for each in people), key=str)


async def join(club, name, user, answer="That is me"):
    await club.panel()
    await opens(club.stage, user, link_in(await club.tap("Players", name, "Join to Telegram")))
    await club.tap(answer, user=user)


async def ask_to_enter(club, name):
    await club.say("/tournament", user := club.stage.telegram.user(name))
    await club.tap("Ask to enter", user=user)
    return user


async def test_someone_entered_by_name_who_asks_to_enter_is_the_same_person(club):
    await club.create("Over the board", "Knock-out")
    await club.add("Петросян Арам", "Борис")
    await club.publish()
    aram = await ask_to_enter(club, "Арам Петросян")
    assert "Already entered by name: Петросян Арам" in club.organiser.chat.last.text
    await club.tap("It is Петросян Арам")
    assert await listed(club) == [("Борис", None), ("Петросян Арам", aram.id)]
    assert "Your opponent: Борис" in aram.chat.last.text
    await club.tap("Admit as another", user=club.second)
    assert "dealt with" in club.press.text


async def test_a_request_is_declined_and_its_author_told(club):
    await club.create("Over the board")
    await club.add("Арам", "Борис")
    await club.publish()
    zed = await ask_to_enter(club, "Zed")
    await club.tap("Decline")
    assert "declined your request" in zed.chat.last.text and len(await listed(club)) == 2


async def test_a_join_leaves_one_name_and_can_be_undone(club):
    await club.create("Over the board", title="Earlier")
    [user], earlier = await club.sign_up("aram77"), club.id
    await club.create("Over the board")
    await club.sign_up("aram77")
    await club.add("Арам Петросян")
    await club.panel()
    await club.tap("Players", "Paid", "Арам")
    await join(club, "Арам", user)
    assert await listed(club) == [("Арам Петросян", user.id)]
    assert {each.name for each in (await club.context()).roster.people.values()} == {
        "Арам Петросян"
    }
    await club.panel()
    assert "account aram77" in (await club.tap("Players", "Арам")).text
    await club.tap("Undo the join", "Confirm")
    assert await listed(club) == [("aram77", user.id), ("Арам Петросян", None)]
    assert "no longer joined" in user.chat.last.text
    assert [each.paid for each in (await club.state()).entrants] == [False, True]
    club.id = earlier
    assert await listed(club) == [("aram77", user.id)]


async def test_a_link_opened_by_the_wrong_person_is_undone_and_given_again(stage, club):
    await club.create("Over the board")
    await club.add("Арам", "Борис")
    await join(club, "Арам", wrong := stage.telegram.user("Wrong"))
    await club.panel()
    await club.tap("Players", "Арам", "Undo the join", "Confirm")
    assert await listed(club) == [("Арам", None), ("Борис", None)]
    await join(club, "Арам", right := stage.telegram.user("Right"))
    await club.publish()
    assert "Your opponent" in texts(right) and "Your opponent" not in texts(wrong)


async def test_two_entries_of_one_name_are_made_one_or_told_apart(club):
    await club.create("Over the board")
    await club.add("Ann", "Bob")
    ann, bob = await club.sign_up("Ann", "Bob")
    await club.panel()
    await club.tap("To settle: 2", "One person", "To settle: 1", "Two people")
    assert await listed(club) == [("Ann", ann.id), ("Bob (2)", bob.id), ("Bob", None)]
    assert "Both added" not in (await club.panel()).text


async def enter_child(club, parent, name):
    await opens(club.stage, parent, club.link)
    await club.tap("Format and players", "🧒", user=parent)
    return await club.say(name, parent)


async def test_a_parent_enters_a_child_is_told_and_reports(stage, club):
    await club.create("Over the board")
    [ann], mother = await club.sign_up("Ann"), stage.telegram.user("Mother")
    for _ in range(2):
        assert "Миша Орлов\n✅ On the list" in (await enter_child(club, mother, "Миша Орлов")).text
    assert await listed(club) == [("Ann", ann.id), ("Миша Орлов", None)]
    await club.publish()
    assert "Миша Орлов\nRound 1, table 1. Opponent: Ann" in mother.chat.last.text
    assert "Орлов" not in texts(club.chat)
    await club.tap("A win", "7:2", user=mother)
    await club.tap("That is right", user=ann)
    assert (await club.records())["Миша Орлов"] == (1, 1, 0)
    await club.panel()
    await club.tap("More", "Edit or cancel", "Write")
    await club.say("Lunch is at two")
    await club.tap("Send")
    await stage.wait(5)
    assert "Lunch is at two" in texts(mother)


async def test_a_parent_is_reminded_of_the_childs_tournament(stage, club):
    await club.create("Over the board", when="03.03.2027 13:00")
    await enter_child(club, mother := stage.telegram.user("Mother"), "Миша")
    before = len(mother.chat.messages)
    await stage.wait(25 * 3600 + 60)
    assert ["Cup" in each.text for each in mother.chat.messages[before:]] == [True]


async def test_two_children_in_one_message_and_one_child_from_both_parents(stage, club):
    await club.create("Over the board")
    mother, father = map(stage.telegram.user, ("Mother", "Father"))
    await enter_child(club, mother, "Петя Ким, 9 лет\nКоля Ким")
    await enter_child(club, father, "Ким Петя")
    await club.panel()
    await club.tap("To settle: 1", "One person")
    assert await listed(club) == [("Коля Ким", None), ("Петя Ким", None)]
    assert "on the list twice" in father.chat.last.text


async def test_undoing_a_join_drops_what_that_account_reported(stage, club):
    await club.create("Over the board")
    [ann] = await club.sign_up("Ann")
    await club.add("Арам")
    await join(club, "Арам", wrong := stage.telegram.user("Wrong"))
    await club.publish()
    await club.tap("I lost", "7:0", user=wrong)
    await club.tap("Players", "Арам", "Undo the join", "Confirm")
    await club.tap("That is right", user=ann)
    assert len(await club.playing()) == 1


async def test_a_parent_cannot_confirm_their_own_report_against_their_child(club):
    await club.create("Over the board")
    [father] = await club.sign_up("Father")
    await enter_child(club, father, "Son")
    await club.publish()
    assert texts(father).count("Round 1, table 1") == 2
    assert "organiser will confirm" in (await club.tap("I won", "7:0", user=father)).text
    assert not find(father.chat.last, "That is right")
    await club.tap("A loss", "7:0", user=father)
    assert len(await club.playing()) == 1


async def test_a_child_is_taken_out_remembered_and_erased_with_the_parent(stage, club):
    await club.create("Over the board")
    await enter_child(club, mother := stage.telegram.user("Mother"), "Миша")
    await club.tap("My children", "✖ Миша", "Confirm", user=mother)
    assert await listed(club) == []
    await club.tap("Enter a child", "➕ Миша", user=mother)
    assert await listed(club) == [("Миша", None)]
    await club.say("/forget", mother)
    await club.tap("Confirm", user=mother)
    assert await listed(club) == []
    for key in ("roster:club", f"tournament:{club.id}"):
        stored = (await stage.redis.get(key)).decode()
        assert "Миша" not in stored and str(mother.id) not in stored


async def test_a_parent_takes_over_a_child_whom_the_organiser_has_typed(stage, club):
    await club.create("Over the board")
    await club.add("Миша Орлов", "Вера Сомова")
    await join(club, "Миша", father := stage.telegram.user("Father"), "That is my child")
    await enter_child(club, mother := stage.telegram.user("Mother"), "Сомова Вера")
    await club.panel()
    await club.tap("To settle", "One person")
    assert await listed(club) == [("Вера Сомова", None), ("Миша Орлов", None)]
    await club.publish()
    assert all("A win" in labels(parent.chat.last) for parent in (father, mother))
