import doctest
import io
import re
from pathlib import Path

from bot.ops.position_commands import moves

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def test_the_python_examples_print_what_the_page_says():
    examples = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "rules", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed


def test_the_command_example_prints_what_the_page_says(monkeypatch, capsys):
    [example] = blocks("console")
    command, answer = example.splitlines()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(command.split("'")[1].encode())))
    moves(as_json=True)
    assert capsys.readouterr().out == answer + "\n"
