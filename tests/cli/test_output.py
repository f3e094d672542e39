import io
import sys

from rich.table import Table
from rich.text import Text

from archie.cli.output import complain, out, write_any_text

NAME = "Ann\x1b]0;owned\x07\x9b2J"


def test_a_name_cannot_send_the_terminal_escapes(capsys):
    table = Table("Player")
    table.add_row(Text(NAME))
    out.print(NAME, table)
    complain(f"{NAME} is not\nhere")
    printed = "".join(capsys.readouterr())
    assert printed.count("Ann") == 3
    assert "is not\nhere" in printed
    assert not set(printed) & set("\x1b\x07\x9b")


def test_any_name_prints_into_a_pipe_that_windows_would_give_a_code_page(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    write_any_text()
    out.print("李雷")
    assert pipe.buffer.getvalue().decode().strip() == "李雷"
