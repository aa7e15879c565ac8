"""A mage's spellbook, in which typing also finds the spells that they could learn."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.changes.spells import Relearn
from tracker.base.text import capitalised, counted, fold
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.layout import clipped, fitted, paragraphs
from tracker.tui.widgets.finder import Finder, Option, matching
from tracker.tui.widgets.panel import Caption
from tracker.views.records import SpellView, joined
from tracker.views.spell_list import SpellOffer, described, named, search_form

Chosen = SpellView | Relearn | str  # a text is the name of a spell to add, or empty to ask for one
Row = Option[Chosen | SpellOffer | None]  # None stands for the ticked spells

_MOST_FOUND = 40  # another letter is quicker than going further down
_FACT_LINES = 5


class Wanted(NamedTuple):
    """The spells to learn, and whatever else was chosen."""

    offers: list[SpellOffer]
    chosen: Chosen | None


class Spellbook(Dialog[Wanted]):
    """It starts on the `book`, or with none on the `offers`. `in_full` gives all that an offered spell does."""

    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Choose"),
        Binding("tab,comma", "tick", "Tick", key_display="Tab", priority=True),
        Binding("backspace", "untick", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        book: Sequence[Option[Chosen]],
        offers: Sequence[SpellOffer],
        in_full: Callable[[SpellOffer], SpellView | None],
    ) -> None:
        super().__init__(title)
        self.book = book
        self.offers = offers
        self.in_full = in_full
        self.ticked: list[SpellOffer] = []
        self.facts = Caption()
        self.finder: Finder[Chosen | SpellOffer | None] = Finder("Type to find or add a spell", wraps=False)
        self.finder.search = self._rows
        self.finder.offer(())

    def contents(self) -> ComposeResult:
        yield from (self.finder, self.facts)

    def on_mount(self) -> None:
        self.on_finder_moved()

    def _row(self, offer: SpellOffer) -> Row:
        mark = "✓ " if offer in self.ticked else ""
        detail = joined(" · ", offer.owner and f"{offer.owner}'s", offer.grade, offer.line)
        return Option(offer, mark + offer.name, detail)

    def _rows(self, typed: str) -> Sequence[Row]:
        if typed:
            return self._found(typed)
        if self.ticked:
            return [Option(None, f"Learn {counted(len(self.ticked), 'spell')}"), *map(self._row, self.offers)]
        return self.book or [Option("", "A spell of your own…"), *map(self._row, self.offers)]

    def _found(self, typed: str) -> list[Row]:
        """Names come first, and a new spell of the typed name before whatever only speaks of it."""
        by_name = named(self.offers, typed)[:_MOST_FOUND]
        exact = [offer for offer in by_name if offer.name_form == search_form(typed)]
        own = matching(self.book, typed)
        own_by_name = [each for each in own if matching([each._replace(detail="", body="")], typed)]
        rows: list[Row] = [*map(self._row, exact), *own_by_name]
        rows += [self._row(offer) for offer in by_name if offer not in exact]
        rows += [each for each in own if each not in own_by_name]
        if all(fold(each.label) != fold(typed) for each in own):
            rows.append(Option(typed, f"Add {typed}", "a spell of your own" if self.offers else ""))
        if not by_name:
            rows += map(self._row, described(self.offers, typed)[:_MOST_FOUND])
        return rows

    @property
    def _under_the_cursor(self) -> Chosen | SpellOffer | None:
        return self.finder.chosen.value if self.finder.chosen else None

    @property
    def _lists_offers(self) -> bool:
        return any(row and isinstance(row.value, SpellOffer) for row in self.finder.rows)

    def on_finder_moved(self) -> None:
        self.facts.display = self._lists_offers or bool(self.ticked)
        self.set_class(self.facts.display, "with-offers")
        self.facts.show(self._facts)

    def _facts(self, width: int) -> list[Text]:
        """What is ticked, newest first, and what the spell under the cursor does. Its height never changes."""
        ticks = "  ".join(f"✓ {each.name}" for each in reversed(self.ticked))
        offer = self._under_the_cursor
        spell = self.in_full(offer) if isinstance(offer, SpellOffer) else None
        told = []
        if spell:
            told = [joined(". ", capitalised(spell.summary), capitalised(spell.does_in_words)), spell.does.text]
        lines = [fitted(ticks, width, "key"), *paragraphs(filter(None, told), width)]
        return clipped(lines, _FACT_LINES, width) + [Text()] * (_FACT_LINES - len(lines))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "tick":
            return bool(self.offers)
        if action == "untick":
            return bool(self.ticked) and not self.finder.entry.value
        return True

    def action_tick(self) -> None:
        """A name makes way for the next. A list that is being browsed, such as "cleric 2", stays."""
        offer = self._under_the_cursor
        if not isinstance(offer, SpellOffer):
            return
        was_named = bool(named([offer], self.finder.typed))
        was_ticked = offer in self.ticked
        self.ticked = [each for each in self.ticked if each.name_form != offer.name_form]
        if was_named or not was_ticked:
            self.ticked.append(offer)
        if was_named:
            self.finder.offer(())
        else:
            self.finder.list_again()
        self.on_finder_moved()

    def action_untick(self) -> None:
        self.ticked.pop()
        self.finder.offer(())
        self.on_finder_moved()

    def on_menu_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        chosen = self._under_the_cursor
        if isinstance(chosen, SpellOffer):
            self.finish(Wanted([*(each for each in self.ticked if each.name_form != chosen.name_form), chosen], None))
        else:
            self.finish(Wanted(self.ticked, chosen))
