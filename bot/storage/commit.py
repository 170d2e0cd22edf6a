"""The Lua script that commits a transaction, and its arguments.

Little of a record travels to Redis. A long value that was read is named by its digest, and a new
value is sent as the pieces in which it differs from that one.
"""

from collections.abc import Iterable, Mapping
from hashlib import sha1

from bot.storage.connection import Word

CHANGES = "tables:changed"
"""The channel on which other workers hear what has changed."""
LONGEST_QUOTED = 48

_LEAST_EDITED, _LARGEST_EDITED = 1000, 8000
_LEAST_KEPT, _FURTHEST = 40, 700
"""A range that is kept is at least so long, and starts within so many bytes of the last one."""

# ARGV: the number of guards, each one's key and value, and then each command after its length.
# Two commands are the script's own:
#   EDIT key seconds, and then by turns new text and the first and last byte of the old to keep;
#   ANNOUNCE channel, own channel, subjects. They are published only if someone else listens, and
#     the worker is first told on its own channel how many to pass over: "#2".
SCRIPT = """
local at, read = 2 + 2 * ARGV[1], {}
for i = 2, at - 1, 2 do
  local value, said = redis.call('GET', ARGV[i]) or '', ARGV[i + 1]
  read[ARGV[i]] = value
  if said:byte() == 0 then value = '\\0' .. redis.sha1hex(value) end
  if value ~= said then return 0 end
end
while at < #ARGV do
  local last, name, key = at + ARGV[at], ARGV[at + 1], ARGV[at + 2]
  if name == 'EDIT' then
    local pieces = {ARGV[at + 4]}
    for i = at + 5, last, 3 do
      pieces[#pieces + 1] = read[key]:sub(ARGV[i], ARGV[i + 1])
      pieces[#pieces + 1] = ARGV[i + 2]
    end
    redis.call('SET', key, table.concat(pieces))
    if ARGV[at + 3] ~= '' then redis.call('EXPIRE', key, ARGV[at + 3]) end
  elseif name == 'ANNOUNCE' then
    local listening = redis.call('PUBSUB', 'NUMSUB', key, ARGV[at + 3])
    if listening[2] > listening[4] then
      redis.call('PUBLISH', ARGV[at + 3], '#' .. (last - at - 3))
      for i = at + 4, last do redis.call('PUBLISH', key, ARGV[i]) end
    end
  else
    redis.call(unpack(ARGV, at + 1, last))
  end
  at = last + 1
end
return 1
"""

Command = tuple[Word | bytes, ...]


def arguments(
    guards: Mapping[str, bytes], commands: Iterable[Command], longest_quoted: float
) -> list[Word | bytes]:
    words: list[Word | bytes] = [len(guards)]
    for key, raw in guards.items():
        words += key, raw if len(raw) <= longest_quoted else f"\0{sha1(raw).hexdigest()}"
    for command in commands:
        words.append(len(command))
        words += [each if type(each) is bytes else str(each) for each in command]
    return words


def write(key: str, old: bytes, new: bytes, seconds: int | None) -> Command:
    """The command that makes a key hold `new`, for so many seconds or for ever."""
    if _LEAST_EDITED < len(old) < _LARGEST_EDITED:
        return "EDIT", key, seconds or "", *_edits(old, new)
    return ("SET", key, new, "EX", seconds) if seconds else ("SET", key, new)


def _edits(old: bytes, new: bytes) -> list[Word | bytes]:
    """`new` as text and ranges of `old` by turns, beginning and ending with text."""
    edits: list[Word | bytes] = []
    at = sent = kept = 0  # `kept` is where the last range ends in `old`
    while at + _LEAST_KEPT <= len(new):
        if (first := old.find(new[at : at + _LEAST_KEPT], kept, kept + _FURTHEST)) < 0:
            at += _LEAST_KEPT // 2
            continue
        length = _in_common(old, first, new, at)
        edits += new[sent:at], first + 1, (kept := first + length)
        at = sent = at + length
    return [*edits, new[sent:]]


def _in_common(old: bytes, first: int, new: bytes, at: int) -> int:
    """For how many bytes the two agree from those places on, to within a few."""
    length = _LEAST_KEPT
    for step in (512, 64, 8):
        while piece := new[at + length : at + length + step]:
            if not old.startswith(piece, first + length):
                break
            length += len(piece)
    return length
