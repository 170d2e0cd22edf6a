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
        "toPosition": tr("✏️ To the position"),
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


def study_words(tr: Translator) -> Json:
    """Those that lessons, puzzles, reviews and the editor need as well."""
    return {
        "hub": tr("Lessons and puzzles"),
        "noConnection": tr("No connection. Try again."),
        "earlier": tr("‹ Back"),
        "later": tr("Next ›"),
        "chances": tr("Chances, move by move"),
        "summary": tr("Grades"),
        "tryAgain": tr("Try it"),
        "findBetter": tr("Find a better move."),
        "cancel": tr("Cancel"),
        "everyMove": tr("Every move ›"),
        "openInEditor": tr("Set up a position"),
        "whichGame": tr("A puzzle from which game?"),
        "legend": tr("What the figures mean"),
        "remove": tr("✖️ Remove"),
        "howToEdit": tr("Drag the checkers, or pick a colour and tap the points."),
        "noneLeft": tr("All the checkers of that colour are on the board. Drag one, or remove it."),
        "occupied": tr("The other colour stands on that point."),
        "bestPlays": tr("💡 Best plays"),
        "thinking": tr("Thinking…"),
        "edit": tr("✏️ Change"),
        "playFromHere": tr("🤖 Play from here"),
        "playFromHereNote": tr(
            "You play White. Pick the computer's level. The game is not kept in your history."
        ),
        "playWithoutCube": tr("Outside a match it is one game, with no cube."),
        "signIn": tr("Sign in"),
        "getLink": tr("Get a link from the Telegram bot"),
        "comeBack": tr("Open the bot's link in this browser, and then come back to this tab."),
        "needDice": tr("Which dice were thrown?"),
        "clear": tr("Clear the board"),
        "start": tr("Starting position"),
        "swap": tr("Swap the colours"),
        "conditions": tr("Dice, cube and score"),
        "variant": tr("Game"),
        "turn": tr("On turn"),
        "bothDice": tr("Dice"),
        "notThrown": tr("not thrown"),
        "cube": tr("Cube"),
        "noCube": tr("no cube"),
        "length": tr("Points to win"),
        "noMatch": tr("outside a match"),
        "score": tr("Score"),
        "crawford": tr("Crawford game"),
        "jacoby": tr("Jacoby rule"),
        "offered": tr("A double is offered"),
        "done": tr("Done"),
    }
