"""Telling a file of a match from any other by its content. Call it in a child process."""

from bot.decoding import decode
from rules.mat_reader import is_mat
from rules.sgf_reader import is_sgf

XG_SIGNATURE = b"RGMH"
"""How eXtreme Gammon's own files begin."""

_HEAD = 20_000


def holds_match(raw: bytes) -> bool:
    return raw.startswith(XG_SIGNATURE) or is_sgf(head := decode(raw[:_HEAD])) or is_mat(head)
