"""The `archie` command. Each subcommand lives in the module of its name, loaded when it is run."""

import atexit
import difflib
import gc
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Group, Parameter, UnusedCliTokensError

from archie import __version__
from archie.cli.output import complain, notices, write_any_text
from archie.errors import ArchieError
from archie.kernel import ahead

_COMMANDS = {
    "Play": {
        "serve": "Open the card room in your browser. Plain `archie` does the same.",
        "play": "Play against bots in the terminal.",
        "showdown": "Settle a live hand, and say why.",
        "rules": "Print the house rules as a one-page sheet.",
    },
    "Hosting": {
        "backup": "Write the club, tables, hands and keys to one file.",
        "restore": "Bring a backup back, as on another machine.",
    },
    "Study": {
        "draw": "Rank every way to play five cards.",
        "equity": "Pot share of hands or ranges, with the draws played out.",
        "chart": "What to open, call, raise and keep from each seat.",
        "spot": "Analyse any decision, from a hand typed in one line.",
        "solve": "Solve two ranges heads-up, from the third or last betting round.",
    },
    "Hands": {
        "hands": "List, import and export your stored hands.",
        "replay": "Print hand histories readably.",
        "review": "Price each decision of a played hand.",
    },
    "Bots": {
        "arena": "Measure bots against each other.",
        "train": "Train a strategy.",
        "exploit": "Measure how much a bot can be exploited for.",
    },
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    if arguments is None:
        # The process is ours. Sweeping Numba's many objects would be a fifth of a short command.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        write_any_text()
        ahead.start("archie.cli.compile_ahead")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    elif words[0] == "help":
        words = [*words[1:], "--help"]
    try:
        with notices():
            status = _app(words[0])(words)
        sys.stdout.flush()
    except UnusedCliTokensError as error:
        extra = " ".join(error.unused_tokens or ())
        complain(f"did not expect {extra!r}; archie {words[0]} --help lists the flags")
        return 2
    except CycloptsError as error:
        complain(str(error))
        return 2
    except ArchieError as error:
        complain(str(error))
        return 1
    except BrokenPipeError:
        # Python flushes once more as it exits, and would report the same closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    return status if isinstance(status, int) else 0


def _app(chosen: str) -> App:
    names = [name for commands in _COMMANDS.values() for name in commands]
    if chosen not in names and not chosen.startswith("-"):
        near = difflib.get_close_matches(chosen, names, 1)
        hint = f"did you mean {near[0]}?" if near else "archie --help lists them"
        raise ArchieError(f"{chosen!r} is not a command; {hint}")
    app = App(
        name="archie",
        help="Play, study and program Archie, the high-low triple draw poker game.",
        version=__version__,
        default_parameter=Parameter(negative_iterable=(), negative_none=()),
        print_error=False,
        exit_on_error=False,
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )
    for order, (title, commands) in enumerate(_COMMANDS.items()):
        group = Group(title, sort_key=order)
        for place, (name, summary) in enumerate(commands.items()):
            path = f"archie.cli.{name}:{name}"
            # The chosen command's own docstring says more than its line in the list.
            brief = None if name == chosen else summary
            app.command(path, name=name, help=brief, group=group, sort_key=place)
    return app
