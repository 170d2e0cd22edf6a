from pathlib import Path

import pytest

from bot.learn.diagrams import diagrams
from bot.learn.topics import look_up, topics
from bot.locales import Language, Translator
from rules import Variant, WinKind
from tests.command import EXAMPLE_CLUB
from tests.stage import find, labels

QUESTIONS = {
    "koks": [
        "Что такое кокс?",
        "есть ли кокс в длинных",
        "чем кокс отличается от марса",
        "What is a koks?",
    ],
    "mars": [
        "сколько очков за марс",
        "сколько стоит марс",
        "что такое марс в длинных",
        "what's a gammon",
    ],
    "difference": [
        "чем короткие отличаются от длинных",
        "в чём разница",
        "How is short nardy different from long?",
    ],
    "hit": [
        "когда можно сбить шашку",
        "можно ли бить в длинных нардах",
        "When can I hit a checker?",
        "Обязательно ли бить?",
        "обязательно ли рубить фишку",
    ],
    "checkers": ["сколько шашек в спринте", "How many checkers are there in sprint?"],
    "head": [
        "сколько шашек можно снять с головы",
        "what is the head",
        "Если первый бросок 6-6 сколько снимать?",
        "Почему нельзя снять вторую шашку?",
    ],
    "order": ["Какой кубик играть первым?"],
    "direction": ["В какую сторону ходить?"],
    "buttons": ["куда нажимать", "что значат цифры", "что значит звёздочка"],
    "start": ["Начальная позиция"],
    "blocked": ["Почему я не могу сходить?"],
    "club": [
        "где клуб",
        "сколько стоит занятие",
        "адрес?",
        "Where is the club?",
        "How much is a lesson?",
    ],
    "schedule": [
        "когда ближайший турнир",
        "next tournament",
        "когда занятия?",
        "Когда следующее занятие?",
        "в какое время занятия",
        "When are classes?",
    ],
    "puzzle": ["дай задачку"],
    "yard": ["тут правила федерации?"],
    "long": ["правила длинных нард", "как играть в длинные", "how to play long nardy"],
    "cube": [
        "зачем нужен куб",
        "когда удваивать",
        "doubling cube",
        "Сколько стоит удвоение?",
        "How much does a pass cost?",
        "что такое даве",
    ],
    "point": ["сколько шашек можно ставить в одну лунку", "можно ли перепрыгивать через шашки"],
    "block": ["можно ли закрыть 6 пунктов"],
    "match": ["сколько стоит победа", "Когда игра заканчивается?", "что такое оин"],
    "undo": ["как отменить ход", "how to take back a move"],
    "commands": ["как играть с компьютером", "как удалить мои данные"],
    "crawford": ["правило Кроуфорда"],
    "bar": ["как войти с бара"],
    "opening": ["кто ходит первым", "who goes first"],
    "bear-off": ["как выбрасывать шашки", "когда можно снимать шашки", "bearing off"],
    "fairness": ["кости честные?", "is it rigged"],
}


@pytest.mark.parametrize(("question", "name"), [(q, n) for n, qs in QUESTIONS.items() for q in qs])
def test_a_question_finds_its_answer_in_any_case_and_with_or_without_yo(question, name):
    for typed in (question, question.upper(), question.replace("е", "ё"), f"Привет! {question}"):
        assert look_up(typed) == ([name], True)


@pytest.mark.parametrize(
    ("question", "name"), [("кросфорд", "crawford"), ("double", "cube"), ("кубики", "moving")]
)
def test_an_unclear_question_offers_the_nearest_topics(question, name):
    found = look_up(question)
    assert name in found.names and not found.sure


@pytest.mark.parametrize(
    "text", ["привет", "спасибо", "hello", "thanks", "ок", "не работает на телефоне", "👍"]
)
def test_small_talk_is_no_question(text):
    assert look_up(text).names == []


def test_every_title_finds_its_own_topic():
    for name, topic in topics().items():
        assert name in look_up(topic.title.ru).names, name


async def test_questions_are_answered_in_the_chat(stage):
    await stage.stop()
    await stage.start(club=EXAMPLE_CLUB)
    user = stage.telegram.user("Игрок", language_code="ru")
    answers = {
        "Что такое кокс?": "3 очка",
        "где клуб": "Гагарина",
        "сколько стоит занятие": "500 ₽",
        "Можно ли перепрыгивать через шашки?": "Перепрыгивать можно",
    }
    for question, words in answers.items():
        assert words in (await stage.say(user, question)).text
    schedule = await stage.say(user, "/schedule")
    assert (await stage.say(user, "когда занятия?")).text == schedule.text
    assert find(await stage.say(user, "кросфорд"), "Кроуфорд")


async def test_asking_for_a_puzzle_is_answered_as_the_command_is(stage):
    asking, commanding = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    await stage.say(asking, "give me a puzzle")
    await stage.say(commanding, "/puzzle")
    await stage.until(lambda: asking.chat.last.photo and commanding.chat.last.photo)
    assert asking.chat.last.text == commanding.chat.last.text


async def test_each_game_has_a_page_with_its_start_and_the_glossary_has_terms(stage):
    user = stage.telegram.user("Player")
    rules, pictures = await stage.say(user, "/rules"), set()
    for game in labels(rules)[:3]:
        await stage.tap(user, game, rules)
        pictures.add(user.chat.last.photo)
    assert len(pictures - {None}) == 3
    await stage.tap(user, "Glossary", rules)
    await stage.tap(user, "Pips", rules)
    assert "leads the race" in user.chat.last.text and user.chat.last.photo
    await stage.tap(user, "Koks", rules)
    assert "on point 4" in user.chat.last.text and user.chat.last.photo
    await stage.tap(user, "Rating", rules)
    assert "/top" in rules.text


def test_nine_in_ten_unseen_questions_are_served_and_hardly_any_get_a_sure_wrong_answer():
    """The questions are model-written and model-labelled. They must never be tuned to."""
    rows = Path(__file__).with_name("questions.tsv").read_text().splitlines()
    asked = {q: set(names.split(",")) for q, names in (row.split("\t") for row in rows)}
    examples = {text.casefold() for topic in topics().values() for text in topic.cues}
    assert len(asked) == 200 and not examples & {question.casefold() for question in asked}
    found = {question: look_up(question) for question in asked}
    served = {q for q, each in found.items() if asked[q] & set(each.names or ["none"])}
    sure = {question for question, each in found.items() if each.sure}
    print(f"served {len(served)}, sure {len(sure)}, sure and wrong {len(sure - served)}")
    assert len(served) >= 180 and len(sure - served) <= 4


def test_a_thing_that_ones_game_lacks_is_the_less_likely_answer():
    question = "почему нельзя ходить другой шашкой"
    long, short = (look_up(question, game).names for game in (Variant.LONG, Variant.SHORT))
    assert long != short


async def test_an_answer_is_about_the_game_being_played_unless_another_is_named(stage):
    player, _ = await stage.begin("/short")
    way = await stage.say(player, "which way do I move")
    assert way.photo and "towards you" in way.text
    assert "on the bar" in (await stage.say(player, "why can't I move")).text
    assert (await stage.say(player, "rules")).text.startswith("Short nardy")
    named = await stage.say(player, "what direction do the checkers go in long nardy")
    assert "same way round" in named.text and named.photo not in (None, way.photo)
    await stage.tap(player, "Sprint", named)
    assert "towards you" in named.text
    assert "never have to hit" in (await stage.say(player, "do I have to hit")).text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("can I jump over the opponent's checkers", "jump over any checkers"),
        ("is movement anticlockwise here", "anticlockwise"),
        ("can i pause the game", "no pause"),
        ("do i roll again after a pair", "no extra throw"),
        ("may i hit and run", "hit and move on"),
        ("does the last winner start the next game", "whoever won the last"),
        ("what does 167 stand for", "167 in short"),
        ("how do i avoid a mars", "saves you"),
        ("does the computer cheat", "cannot see them coming"),
        ("show leaderboard", "/top"),
        ("how do i invite a friend", "link for a friend"),
        ("which ruleset do you follow", "Federation"),
    ],
)
def test_the_topic_that_a_question_leads_to_answers_it(question, words):
    tr, topic = Translator(Language.ENGLISH), topics()[look_up(question).names[0]]
    assert words in topic.told(tr, Variant.SHORT) + topic.in_chat(tr)


def test_every_diagram_shows_a_legal_play_in_each_game_that_has_its_topic():
    for name, drawn in diagrams().items():
        assert set(drawn) == set(topics()[name].games), name
        for game, diagram in drawn.items():
            assert bool(diagram.played(game).steps) == bool(diagram.play), (name, game)


def test_the_diagrams_of_a_start_and_of_a_win_are_what_the_rules_call_so():
    for game, diagram in diagrams()["start"].items():
        assert diagram.played(game).result == game.rules.start
    for kind in (WinKind.MARS, WinKind.KOKS):
        for game, diagram in diagrams()[kind.name.lower()].items():
            end = diagram.played(game).result
            assert not end.mine and game.rules.win_kind(end) is kind


def test_every_answer_with_a_picture_fits_a_caption():
    for name, topic in topics().items():
        for game, diagram in diagrams().get("start" if topic.game else name, {}).items():
            for tr in map(Translator, Language):
                words = topic.title(tr), topic.told(tr, game), topic.in_chat(tr)
                assert len("\n\n".join([*words, diagram.caption(tr)])) <= 1024, name
