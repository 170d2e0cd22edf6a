"""The page's own words, which it is sent in its reader's language."""

from bot.locales import Translator
from bot.web.messages import Json


def words(tr: Translator) -> Json:
    return {
        "type": "words",
        "language": tr.language,
        "reconnecting": tr("Reconnecting…"),
        "roll": tr("🎲 Roll"),
        "undo": tr("↩️ Undo"),
        "confirm": tr("✅ Confirm"),
        "playOut": tr("⏩ Play it out"),
        "playOutBoth": tr("⏩ Play it out for both"),
        "stop": tr("⏸ Stop, I will move"),
        "yourMove": tr("Your move"),
        "yes": tr("Confirm"),
        "no": tr("‹ Back"),
        "close": tr("Close"),
        "more": tr("☰ More"),
        "resign": tr("🏳 Resign"),
        "share": tr("📨 Share"),
        "copied": tr("The link is copied."),
        "settings": tr("⚙️ Settings"),
        "autoThrow": tr("Throw the dice for me"),
        "autoConfirm": tr("The last step ends my turn"),
        "offerAutoConfirm": tr("Move without confirming"),
        "autoConfirmOn": tr("The last step will end your turn, after a moment to undo it."),
        "sound": tr("Sound and vibration"),
        "upright": tr("Upright board on a tall screen"),
        "home": tr("🏠 Club"),
        "lobby": tr("🔎 Find an opponent"),
        "chat": tr("💬 Play in the chat"),
        "toChat": tr("💬 Open the bot's chat"),
        "leave": tr("Leave the board? The clocks will keep running."),
        "dice": tr("🔍 Check the dice"),
        "luck": tr("🎲 Who was lucky"),
        "tournament": tr("🏁 Tournament"),
        "replay": tr("🎞 Replay"),
        "review": tr("🎓 Review"),
        "earlierError": tr("‹ Error"),
        "laterError": tr("Error ›"),
        "game": tr("Game {number}", number=""),
        "pips": tr("pips"),
        "help": tr("❓ Help"),
        "howToThrow": tr("Tap the board to throw the dice."),
        "howToMove": tr(
            "Tap a lit checker to move it by the first die, or drag it. Tap the dice to swap them."
        ),
        "howToConfirm": tr("Confirm the move, or undo it."),
        "howToPlayOut": tr(
            "Once the sides have passed each other, “Play it out” brings your checkers home and "
            "bears them off by a simple rule. Doubling stays up to you."
        ),
        "keys": tr(
            "Keyboard: Enter throws and confirms, ← → pick a checker, Space moves it, "
            "S swaps the dice, Backspace undoes."
        ),
        "notYours": tr("That is your opponent's checker."),
        "noDie": tr("No die of yours goes there."),
        "board": tr("Board"),
    }
