import pytest

from emulator.html import parse_html
from emulator.wire import BadRequest


def entity(kind, offset, length, **details):
    return {"type": kind, "offset": offset, "length": length, **details}


@pytest.mark.parametrize(
    ("source", "text", "entities"),
    [
        ("🎲 <B>Ход</b>", "🎲 Ход", [entity("bold", 3, 3)]),
        ("<b><i>x</i></b>", "x", [entity("bold", 0, 1), entity("italic", 0, 1)]),
        ("&lt;&amp;lt;&#x27;&#65;&nbsp; & >", "<&lt;'A&nbsp; & >", []),
        ("<b></b><a href='nowhere'>x</a>", "x", []),
        ('<a href="tg://a?b&amp;c">x</a>', "x", [entity("text_link", 0, 1, url="tg://a?b&c")]),
        ("<blockquote expandable>x</blockquote>", "x", [entity("expandable_blockquote", 0, 1)]),
        ('<pre><code class="language-c">x</code></pre>', "x", [entity("pre", 0, 1, language="c")]),
        (
            '<tg-time unix="5" format="r">x</tg-time>',
            "x",
            [entity("date_time", 0, 1, unix_time=5, date_time_format="r")],
        ),
    ],
)
def test_html_becomes_text_and_entities(source, text, entities):
    assert parse_html(source) == (text, entities)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Гость <3 ", 'Unsupported start tag "3" at byte offset 11'),
        ("a < b", 'Unsupported start tag "" at byte offset 2'),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<b>x</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b", "Unclosed start tag"),
        ("<b>x</b", "Unclosed end tag"),
        ("<span>x</span>", 'must have class "tg-spoiler"'),
        ('<tg-time unix="5" format="rt">x</tg-time>', "Invalid date format"),
    ],
)
def test_broken_html_is_refused(source, reason):
    with pytest.raises(BadRequest, match=f"can't parse entities: .*{reason}"):
        parse_html(source)


async def test_entities_follow_the_trimmed_text_and_name_known_users(bot, host):
    link = '<a href="tg://user?id={}">{}</a>'
    text = f"\n {link.format(host.id, 'Host')} {link.format(1, 'Гость')}"
    sent = await bot.send_message(host.id, text, parse_mode="HTML")
    (mention,) = sent.entities
    assert (sent.text, mention.offset, mention.user.id) == ("Host Гость", 0, host.id)


async def test_clients_mark_commands_and_mentions(emulator, host, receive):
    guest = emulator.user("Гость")
    host.send("/play@nardy_bot 🎲 @some_player 13/7", mention=guest)
    (update,) = await receive()
    text, entities = update.message.text, update.message.entities
    assert [(found.type, found.extract_from(text)) for found in entities] == [
        ("bot_command", "/play@nardy_bot"),
        ("mention", "@some_player"),
        ("text_mention", "Гость"),
    ]
    assert entities[-1].user.id == guest.id
