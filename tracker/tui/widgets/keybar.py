"""The footer: the keys that work now, from the screen's real bindings. Each can be clicked."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from tracker.tui.layout import clickable, flowed
from tracker.tui.widgets.panel import Caption

_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "question_mark": "?",
    "exclamation_mark": "!",
    "number_sign": "#",
    "asterisk": "*",
    "at": "@",
    "comma": ",",
    "slash": "/",
    "greater_than_sign": ">",
    "full_stop": ".",
    "colon": ":",
    "minus": "-",
    "plus": "+",
    "equals_sign": "=",
    "left": "←",
    "right": "→",
    "backspace": "Bksp",
    "delete": "Del",
}
# On a narrow screen these stay when others must go, since they lead to all the rest.
_ALWAYS = ("question_mark", "colon", "escape")


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return key.title()
    return _KEY_NAMES.get(key, key)


class _Key(NamedTuple):
    key: str
    name: str
    word: str


@lru_cache(maxsize=64)
def _fitting(keys: tuple[_Key, ...], width: int, rows: int) -> list[Text]:
    """The keys in that many rows, without the last ones if they do not all fit."""
    chips = [(each.key, clickable(Text.assemble((each.name, "key"), f" {each.word}"), each.key)) for each in keys]
    while True:
        lines = flowed((text for _, text in chips), width, " ")
        spare = [index for index, (key, _) in enumerate(chips) if key not in _ALWAYS]
        if len(lines) <= rows or not spare:
            return lines[:rows]
        del chips[spare[-1]]


class KeyBar(Caption):
    """As many keys as fit in its `rows`. `words` gives the word for each action, the most useful first.

    Without it, the bindings' own descriptions are used.
    """

    def __init__(self, words: Callable[[], Mapping[str, str]] | None = None, rows: int = 1) -> None:
        super().__init__(self._draw)
        self._words = words
        self._rows = rows

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.show(self._draw))

    def _keys(self) -> tuple[_Key, ...]:
        active = [binding for _, binding, enabled, _ in self.screen.active_bindings.values() if enabled]
        # An action goes by the first of its keys that is meant to be shown.
        best_first = sorted(active, key=lambda binding: not binding.show)
        by_action = {each.action: each for each in reversed(best_first)}
        words: Mapping[str, str] = {each.action: each.description for each in active if each.show}
        if self._words:
            words = self._words()
        keys = []
        for action, word in words.items():
            binding = by_action.get(action)
            if word and binding:
                keys.append(_Key(binding.key, binding.key_display or key_name(binding.key), word))
        return tuple(sorted(keys, key=lambda each: (each.key in _ALWAYS, each.key != "enter")))

    def _draw(self, width: int) -> Sequence[Text]:
        return _fitting(self._keys(), width, self._rows)

    def on_caption_clicked(self, event: Caption.Clicked) -> None:
        event.stop()
        self.app.simulate_key(event.target)
