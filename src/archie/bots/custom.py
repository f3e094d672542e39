"""Your own bots: load one from a file or a module, and report what it did wrong."""

import contextlib
import functools
import hashlib
import importlib
import inspect
import itertools
import logging
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from archie.bots.builtin import Bot
from archie.cards.notation import format_cards
from archie.errors import ArchieError
from archie.game.actions import Action
from archie.game.deal import Deal
from archie.game.rules import Rules
from archie.game.view import View

log = logging.getLogger(__name__)

LONG_THOUGHT = 5.0
"""Seconds on one decision, after which a bot may be in an endless loop."""
_ONE_OFF_WORK = (
    *("importlib", "numba", "llvmlite", "archie.kernel.compiler"),
    *("archie.values", "archie.search.openings"),
)


class BotError(ArchieError):
    """A bot that cannot be loaded, that raises, or that acts illegally."""


@dataclass(frozen=True)
class BotClass:
    """Makes bots of one class. A class from `find` is pickled as the place where it lives."""

    name: str
    source: Callable[[], type]

    def __call__(self, rules: Rules, seed: int | None = None) -> Bot:
        """A new bot. Its constructor is given `rules` and `seed` if it has such parameters."""
        kind = self.source()
        try:
            wanted = inspect.signature(kind).parameters
            offered = {"rules": rules, "seed": seed}
            bot: Bot = kind(**{name: offered[name] for name in offered if name in wanted})
        except (Exception, SystemExit) as error:
            raise BotError(f"{self.name} could not be made:\n{_trace(error)}") from error
        return bot


def is_custom(text: str) -> bool:
    """Whether `text` is for `find`, rather than a built-in bot's name or a strategy file."""
    ending = text.strip().lower()
    return ending.endswith(".py") or (":" in ending and not ending.endswith(".npz"))


def find(text: str) -> BotClass:
    """The class that `mybot.py:MyBot` or `module:Class` names. This runs the file's code.

    A file that defines only one bot may be named alone.
    """
    text = text.strip()
    if not is_custom(text):
        raise BotError(f"{text!r} does not name a bot's class: write mybot.py:MyBot")
    place, _, name = (text, "", "") if text.lower().endswith(".py") else text.rpartition(":")
    if place.lower().endswith(".py"):
        place = str(Path(place).expanduser().absolute())
    kind = _class(place, name)
    return BotClass(name or kind.__name__, functools.partial(_class, place, name))


def ask(bot: Bot, name: str, view: View) -> Action:
    """The bot's action. Whatever it raises becomes a `BotError` that shows the hand."""
    try:
        return bot.act(view)
    except (Exception, SystemExit) as error:
        raise BotError(f"{name} raised an error:\n{_trace(error)}\n\n{describe(view)}") from error


def take_turn(bot: Bot, name: str, deal: Deal) -> Action:
    """Let `bot` act for the seat whose turn it is. If it fails, the deal is as it was."""
    view = deal.view(deal.to_act)
    action = ask(bot, name, view)
    try:
        deal.apply(action)
    except ArchieError as error:
        raise illegal(name, view, action, error) from None
    return action


def show_ending(bot: Bot, name: str, deal: Deal, seat: int) -> None:
    """Give a finished hand, as `seat` saw it, to a bot that has a `hand_over(view)` method."""
    if hand_over := getattr(bot, "hand_over", None):
        _tell(hand_over, name, deal.view(seat))


def _tell(hand_over: Callable[[View], object], name: str, view: View) -> None:
    try:
        hand_over(view)
    except (Exception, SystemExit) as error:
        raise BotError(f"{name} raised an error:\n{_trace(error)}\n\n{describe(view)}") from error


def illegal(name: str, view: View, action: object, error: ArchieError) -> BotError:
    return BotError(f"{name} acted illegally: {error}\n\n{describe(view)}\nIt chose {action!r}.")


def long_thought(thread: int, seconds: float) -> str:
    """Which line the bot that `thread` is asking has reached, and the hand that it faces."""
    frames = _thinking(thread)
    if not frames:
        return f"The bot took longer than {seconds:g} seconds to start."
    asked = frames[0].f_locals
    lines = traceback.StackSummary.extract((frame, frame.f_lineno) for frame in frames[1:]).format()
    return (
        f"{asked['name']} has thought for longer than {seconds:g} seconds, and is at:\n"
        f"{''.join(lines)}\n{describe(asked['view'])}"
    )


@contextlib.contextmanager
def watching_for_loops() -> Iterator[None]:
    """Say once where a bot is stuck. It plays on, since it may be slow or in a debugger."""
    thread, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        before = None
        while not done.wait(LONG_THOUGHT):
            # Each decision has a frame of its own, so the bots pay nothing for being timed.
            now = [] if is_compiling(thread) else _thinking(thread)[:1]
            if now and now == before:
                log.warning("%s\nCtrl-C stops it.", long_thought(thread, LONG_THOUGHT))
                return
            before = now

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def is_compiling(thread: int) -> bool:
    """Whether a thread is compiling or building a table, or waiting for another that is."""
    return any(map(_is_one_off, _frames(thread)))


def describe(view: View) -> str:
    """The hand as a seat saw it, and what it was free to do."""
    lines = [f"The hand, as seat {view.seat} saw it:", *(f"  {event}" for event in view.events)]
    if view.to_act is None:
        return "\n".join(lines)
    if view.drawing:
        moves = ["Discard(any of those cards)"]
    else:
        moves = ["Fold()", *["CheckOrCall()"] * view.can_call]
        if view.raise_range:
            moves.append(f"RaiseTo({' to '.join(map(str, dict.fromkeys(view.raise_range)))})")
    held = f"It held {format_cards(view.cards, ' ')} ({view.stage})."
    return "\n".join([*lines, held, f"Its legal actions were {', '.join(moves)}."])


def _is_one_off(frame: types.FrameType) -> bool:
    module: str = frame.f_globals.get("__name__", "")
    # Every call of a kernel has a frame there, and only the first has nothing compiled.
    if module == "archie.kernel":
        return frame.f_locals.get("compiled") is None
    return module.startswith(_ONE_OFF_WORK)


def _frames(thread: int) -> list[types.FrameType]:
    """From the outermost."""
    top = sys._current_frames().get(thread)
    return [frame for frame, _ in traceback.walk_stack(top)][::-1] if top else []


def _thinking(thread: int) -> list[types.FrameType]:
    """The thread's frames from the call to a bot inward, or none if it is in no such call."""
    calls = (ask.__code__, _tell.__code__)
    return list(itertools.dropwhile(lambda frame: frame.f_code not in calls, _frames(thread)))


def _class(place: str, name: str) -> type:
    module = _module(place)
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and callable(getattr(value, "act", None))
    }
    own = [key for key, value in bots.items() if value.__module__ == module.__name__]
    if name in bots or (not name and len(own) == 1):
        return bots[name or own[0]]
    if hasattr(module, name):
        raise BotError(f"{name} in {place} is not a bot: it must be a class with `act(self, view)`")
    if not own:
        raise BotError(f"{place} defines no bot: that is a class with `act(self, view)`")
    problem = f"has no {name}" if name else "has several bots, so name one after a colon"
    raise BotError(f"{place} {problem}: choose {', '.join(own)}")


def _module(place: str) -> types.ModuleType:
    is_file = place.lower().endswith(".py")
    # As when Python runs a script, a bot may import the files beside it.
    folder = str(Path(place).parent if is_file else Path.cwd())
    if folder not in sys.path:
        sys.path.append(folder)
    if is_file and not Path(place).is_file():
        raise BotError(f"there is no file {place}")
    try:
        return _run(place, Path(place).read_bytes()) if is_file else importlib.import_module(place)
    except (Exception, SystemExit) as error:
        raise BotError(f"{place} could not be loaded:\n{_trace(error)}") from error


@functools.lru_cache(maxsize=32)
def _run(path: str, source: bytes) -> types.ModuleType:
    """Run a file once for each version of it, under a name that hides no other module."""
    digest = hashlib.sha256(path.encode() + source).hexdigest()[:8]
    module = types.ModuleType(f"{Path(path).stem}_{digest}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec"), vars(module))
    return module


def _trace(error: BaseException) -> str:
    """The error, with the lines of the bot's own code that led to it."""
    ours = (__file__, importlib.__file__, "<frozen")
    frames = traceback.extract_tb(error.__traceback__)
    lines = traceback.format_list([f for f in frames if not f.filename.startswith(ours)])
    return "".join(lines + traceback.format_exception_only(error)).rstrip()
