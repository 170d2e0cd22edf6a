"""A person's enquiry as the organisers read it. Only this shows a phone number."""

from bot.chat import mention, plain
from bot.club.enquiries import Enquiry
from bot.locales import Translator
from bot.users import Player


def who_text(tr: Translator, player: Player, enquiry: Enquiry) -> str:
    username = f"@{player.username}" if player.username else tr("guest on the site") * player.guest
    phone = f"📞 {plain(enquiry.phone)}" if enquiry.phone else ""
    return " · ".join(filter(None, (mention(player.id, player.name), username, phone)))
