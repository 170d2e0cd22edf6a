"""`python -m engine.trial GAME`: judges one position, to show that the engine runs here."""

import sys

from engine.judges import judge_of
from rules import Variant

if __name__ == "__main__":
    variant = Variant(sys.argv[1])
    print(judge_of(variant).evaluator.glance([variant.rules.start])[0])
