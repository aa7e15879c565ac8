"""The first half of a cast: the spell, its fields, its cost and the live odds."""

from contextlib import suppress
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.changes.casts import Cast
from tracker.actions.guides import after_a_cast
from tracker.actions.previews import casting
from tracker.base.errors import Refused
from tracker.tui.background import Latest
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.dialogs.picker import place_of
from tracker.tui.drawings import mages, odds
from tracker.tui.layout import paragraphs, wrapped
from tracker.tui.widgets.fields import Fields
from tracker.tui.widgets.finder import Finder, Option, matching
from tracker.tui.widgets.panel import Caption, Panel
from tracker.views import overview, spell_list
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import FieldView, MageView, OddsView, SpellView, joined

_UNNAMED = "Unnamed spell"
_ROLLED_UNSEEN = "The app rolls the table itself: it holds a secret, and which rolls it asked for would give that away."
Cases = dict[str, OddsView] | str


def _unlisted(name: str) -> Option[int | str]:
    return Option(name, name, "not listed")


def _unlearnt(name: str) -> Option[int | str]:
    return Option(name, name, "not learnt")


class Order(NamedTuple):
    """The cast as it stands, and what is to be picked before it is made, if anything."""

    cast: Cast
    pick: Literal["", "row", "target"] = ""


class CastSetup(Dialog[Order]):
    """Its commands are on signs, so that letters find a spell."""

    AUTO_FOCUS = "Finder Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "cast", "Cast"),
        Binding("exclamation_mark", "miscast", "Miscast", priority=True),
        Binding("asterisk", "force", "Force", priority=True),
        Binding("tab", "next_field", "Fields", key_display="Tab"),
        Binding("at", "pick_target", "Target", priority=True),
        Binding("equals_sign", "typed_dice", "Dice", priority=True),
        Binding("number_sign", "pick_row", "Row", priority=True),
        Binding("question_mark", "rows", "Odds", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", "Rows", key_display="PgDn", priority=True),
    ]

    def __init__(self, viewer: Viewer, mage: MageView, earlier: Cast | None = None) -> None:
        """It starts with the spell, the fields and the target of the `earlier` cast."""
        super().__init__(f"{mage.name} casts")
        self.viewer = viewer
        self.mage = mage
        earlier = earlier or Cast(mage=mage.uid, spell=0)
        reader = viewer.reader()
        word = casting.word_for_a_miscast(reader, mage.uid)
        self._bindings.key_to_bindings["exclamation_mark"] = [
            Binding("exclamation_mark", "miscast", word, priority=True)
        ]
        self.has_other_dice = reader.has_other_dice(mage.uid)
        self.typed_dice = reader.typed_dice != self.has_other_dice
        self._dice_notice = ""
        self.is_wizard = reader.is_wizard
        self.forced = earlier.force
        self.barred: str | None = None
        typed = dict(earlier.fields)
        self.target_key = casting.target_field(reader, mage.uid)
        self.target = typed.pop(self.target_key, "")
        self.finder: Finder[int | str] = Finder("Type to find a spell", wraps=False, id="spells")
        self._offer_spells(earlier.spell)
        self.purse, self.about, self.notices = Caption(), Caption(), Caption()
        self.odds = Panel(id="odds")
        self.odds.can_focus = False
        self.fields = self._new_fields(typed)
        self.details = Vertical(self.about, self.fields, id="details")
        self._odds: Latest[Cases] = Latest(self, self._show_odds)
        self._cases: Cases = ""
        self._odds_for: tuple[object, ...] = ()

    def _offer_spells(self, wanted: int | str) -> None:
        """The cursor starts on the `wanted` spell, or else on the one that the mage cast last."""
        spells = self.mage.spells
        options: list[Option[int | str]] = [Option(each.uid, each.name, each.barred or "") for each in spells]
        last = next((spell.uid for spell in spells if spell.name == self.mage.last_spell), None)
        if self.viewer.seat:
            self.finder.offer(options, place_of(wanted or last, options))
            return
        unlearnt = spell_list.unlearnt(self.viewer.reader(), self.mage.uid)
        if any(offer.name == wanted for offer in unlearnt):
            options.append(_unlearnt(str(wanted)))
        elif isinstance(wanted, str) or not spells:
            options.append(_unlisted(str(wanted or _UNNAMED)))

        def search(typed: str) -> list[Option[int | str]]:
            names = [offer.name for offer in spell_list.named(unlearnt, typed) if offer.name != wanted]
            return [*matching(options, typed), *map(_unlearnt, names)]

        self.finder.search = search
        self.finder.offer(options, place_of(wanted or last, options), _unlisted)

    @property
    def listed(self) -> SpellView | None:
        """The chosen spell, if it is the mage's or on the ruleset's list."""
        chosen = self.finder.chosen
        if chosen is None:
            return None
        return after_a_cast.spell_of(self.viewer.reader(), self.mage, chosen.value)

    def _form(self, typed: dict[str, str]) -> list[FieldView]:
        listed = self.listed
        spell = (listed.uid or listed.name) if listed else None
        views = casting.cast_form(self.viewer.reader(), self.mage.uid, spell, typed)
        return [view for view in views if view.key != self.target_key]

    def _new_fields(self, typed: dict[str, str]) -> Fields:
        self._fields_are_for_listed = self.listed is not None
        try:
            views = self._form(typed)
        except Refused:
            views = []  # the mage or the spell has gone, which `on_fields_changed` tells
        return Fields([replace(view, value=typed.get(view.key, "")) for view in views])

    def contents(self) -> ComposeResult:
        yield self.purse
        yield Container(self.finder, self.details, id="terms")
        yield from (self.notices, self.odds)

    def request(self) -> Cast | None:
        chosen = self.finder.chosen
        if chosen is None:
            return None
        given = dict(self.fields.given)
        if self.target:
            given[self.target_key] = self.target
        return Cast(mage=self.mage.uid, spell=chosen.value, fields=given, force=self.forced, unlisted=not self.listed)

    def on_mount(self) -> None:
        self.on_fields_changed()

    def follow_the_campaign(self) -> None:
        """Another login, or an edit to the ruleset, may change the odds while the dialog is open."""
        with suppress(Refused):
            reader = self.viewer.reader()
            if self._odds_for and reader is not self._odds_for[0]:
                self.mage = overview.one_mage(reader, self.mage.uid)
                self.on_fields_changed()

    async def on_finder_moved(self) -> None:
        if self.finder.chosen and bool(self.listed) != self._fields_are_for_listed:
            old = self.fields
            self.fields = self._new_fields(old.given)
            await self.details.mount(self.fields)
            await old.remove()
        self.on_fields_changed()

    def on_menu_chosen(self) -> None:
        self.action_cast()

    def on_fields_changed(self) -> bool:
        """Shows what the cast would be, and returns whether its input will do."""
        spell, request = self.listed, self.request()
        try:
            if request is None:
                advice = "" if self.viewer.seat else " To cast it all the same, press ↓."
                raise Refused(f"{self.mage.name} has no such spell.{advice}")
            reader = self.viewer.reader()
            self.fields.follow_defaults(self._form(request.fields))
            self.barred, warnings = casting.outlook(reader, request)
            warnings += casting.endings(reader, request)
            cost = casting.cost(reader, request)
            if spell:
                spell = replace(spell, does_in_words=casting.in_words(reader, request))
        except Refused as refusal:
            self.notices.show(complaint(refusal))
            self.odds.display = False
            return False
        finally:
            self.about.show(partial(mages.spell_facts, spell, self.target))
        self.odds.display = True
        self.purse.show(lambda width: mages.purse(self.mage, cost, width))
        self.notices.show(partial(self._notices, warnings, casting.keeps_a_table_secret(reader, self.mage.uid)))
        self._work_out_odds(reader, request)
        self.refresh_bindings()
        return True

    def _work_out_odds(self, reader: GuardedReader, request: Cast) -> None:
        """Odds follow only the campaign, the spell and its fields, so a toggle need not work them out again."""
        key = (reader, request.spell, *request.fields.items())
        if key != self._odds_for:
            self._odds_for = key
            self._odds.work_out(partial(casting.chances_if, reader, request))

    def _show_odds(self, cases: Cases | Refused) -> None:
        if isinstance(cases, Refused):
            cases = str(cases)
        self._cases = cases
        self.odds.show(lambda width: odds.chances(cases, width, self.has_class("rows")))
        self.refresh_bindings()

    def _notices(self, warnings: list[str], has_secret_table: bool, width: int) -> list[Text]:
        lines = paragraphs(warnings, width, Text("! ", "key"))
        if self.forced:
            lines += wrapped("Forced: it is cast even if the rules forbid it.", width, Text("! ", "key"))
        elif self.barred:
            lines += complaint(f"Cannot cast: {self.barred}.")(width)
        if self._dice_notice:
            unseen = _ROLLED_UNSEEN if self.typed_dice and has_secret_table else ""
            return lines + wrapped(joined(" ", self._dice_notice, unseen), width, Text("! ", "key"))
        if self.is_wizard:
            dice = "Next you say how it went."
        elif self.typed_dice:
            dice = "Real dice, for the whole campaign."
            if self.has_other_dice or self.viewer.seat:
                dice = f"Real dice, for {self.mage.name}."
            if has_secret_table:
                dice += f" {_ROLLED_UNSEEN}"
        elif self.viewer.seat:
            dice = "The app rolls."
        elif self.has_other_dice:
            dice = f"The app rolls for {self.mage.name}. For real dice, press =."
        else:
            dice = "The app rolls. For real dice in the whole campaign, press =."
        return lines + wrapped(dice, width, style="muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        field = self.fields.focused_field
        is_sign = action in ("miscast", "force", "pick_target", "typed_dice", "pick_row", "rows")
        if is_sign and field and field.kind == "text":
            return False
        if self.viewer.seat and action in ("miscast", "pick_row", "force", "typed_dice"):
            return False
        return {
            "miscast": not self.mage.always_rolls,
            "pick_row": not self.mage.always_rolls and self.mage.has_rows,
            "rows": self.mage.has_rows and not odds.are_sure(self._cases),
            "typed_dice": not self.is_wizard,
            "force": self.forced or bool(self.barred),
            "page": self.has_class("rows"),
        }.get(action, True)

    def _order(self, pick: Literal["", "row", "target"] = "", miscast: bool = False) -> None:
        """Closes the dialog, if its input will do. Even a barred cast may be aimed."""
        request = self.request()
        if not self.on_fields_changed() or request is None:
            return
        if self.forced or not self.barred or pick == "target":
            self.finish(Order(replace(request, miscast=miscast), pick))

    async def action_next_field(self) -> None:
        """To go on from a name that matches nothing is to mean a spell that is not listed."""
        if self.finder.chosen is None:
            self.finder.action_move(1)
            await self.on_finder_moved()
        self.focus_next()

    def action_cast(self) -> None:
        self._order()

    def action_miscast(self) -> None:
        self._order(miscast=True)

    def action_pick_row(self) -> None:
        self._order("row")

    def action_pick_target(self) -> None:
        self._order("target")

    def action_force(self) -> None:
        self.forced = not self.forced
        self.on_fields_changed()

    def action_rows(self) -> None:
        self.toggle_class("rows")
        self._show_odds(self._cases)

    def action_page(self, direction: int) -> None:
        self.odds.action_page(direction)

    def action_typed_dice(self) -> None:
        """For the whole campaign, unless this mage was set apart from it."""
        self.typed_dice = not self.typed_dice
        mage = self.mage.uid if self.has_other_dice else None
        try:
            self._dice_notice = managing.prefer_typed_dice(self.viewer, self.typed_dice, mage)
        except Refused as refusal:
            self.notices.show(complaint(refusal))
        else:
            self.on_fields_changed()
