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
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.casts import Cast
from tracker.actions.previews import casting
from tracker.base.errors import Refused
from tracker.tui.background import Latest
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.drawings import mages, odds
from tracker.tui.layout import wrapped
from tracker.tui.widgets.fields import Fields
from tracker.tui.widgets.finder import Finder, Option
from tracker.tui.widgets.panel import Caption, Panel
from tracker.views import overview
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView, MageView, OddsView, SpellView

_UNNAMED = "Unnamed spell"
_ROLLED_UNSEEN = "The app rolls the table itself: it holds a secret, and which rolls it asked for would give that away."
Cases = dict[str, OddsView] | str


class Order(NamedTuple):
    """The cast as it stands, and what is to be picked before it is made, if anything."""

    cast: Cast
    pick: Literal["", "row", "target"] = ""


class CastSetup(Dialog[Order]):
    """Its commands are on signs, so that letters find a spell."""

    AUTO_FOCUS = "Finder Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "cast", "Cast"),
        Binding("exclamation_mark", "cast(True)", "Miscast", priority=True),
        Binding("asterisk", "force", "Force", priority=True),
        Binding("tab", "app.focus_next", "Fields", key_display="Tab"),
        Binding("at", "pick('target')", "Target", priority=True),
        Binding("equals_sign", "typed_dice", "Dice", priority=True),
        Binding("number_sign", "pick('row')", "Row", priority=True),
        Binding("question_mark", "rows", "Odds", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", "Rows", key_display="PgDn", priority=True),
    ]

    def __init__(self, session: Session, mage: MageView, earlier: Cast | None = None) -> None:
        super().__init__(f"{mage.name} casts")
        self.session, self.mage = session, mage
        reader = session.reader()
        self.typed_dice = reader.typed_dice
        self.forced = bool(earlier and earlier.force)
        self.barred: str | None = None
        typed = dict(earlier.fields) if earlier else {}
        self.target_key = casting.target_field(reader, mage.uid)
        self.target = typed.pop(self.target_key, "")
        self.finder: Finder[int | str] = Finder("Type to find a spell", id="spells")
        self._offer_spells(earlier.spell if earlier else None)
        self.purse, self.about, self.notices = Caption(), Caption(), Caption()
        self.odds = Panel(id="odds")
        self.odds.can_focus = False
        self.fields = self._new_fields(typed)
        self.details = Vertical(self.about, self.fields, id="details")
        self._odds: Latest[Cases] = Latest(self, self._show_odds)
        self._cases: Cases = ""
        self._odds_for: tuple[object, ...] = ()

    def _offer_spells(self, wanted: int | str | None) -> None:
        spells = self.mage.spells
        options: list[Option[int | str]] = [Option(each.uid, each.name, each.barred or "") for each in spells]
        is_gm = not self.session.seat
        if is_gm and (isinstance(wanted, str) or not spells):
            options.append(Option(wanted or _UNNAMED, str(wanted or _UNNAMED), "not listed"))
        wanted = wanted or next((spell.uid for spell in spells if spell.name == self.mage.last_spell), None)
        cursor = next((index for index, option in enumerate(options) if option.value == wanted), 0)
        self.finder.offer(options, cursor, (lambda name: Option(name, name, "not listed")) if is_gm else None)

    @property
    def listed(self) -> SpellView | None:
        chosen = self.finder.chosen
        return next((spell for spell in self.mage.spells if chosen and spell.uid == chosen.value), None)

    def _form(self, typed: dict[str, str]) -> list[FieldView]:
        views = casting.cast_form(self.session.reader(), self.mage.uid, self.listed.uid if self.listed else None, typed)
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
        if (chosen := self.finder.chosen) is None:
            return None
        given = self.fields.given | ({self.target_key: self.target} if self.target else {})
        return Cast(mage=self.mage.uid, spell=chosen.value, fields=given, force=self.forced, unlisted=not self.listed)

    def on_mount(self) -> None:
        self.on_fields_changed()

    def follow_the_campaign(self) -> None:
        """Another login, or an edit to the ruleset, may change the odds while the dialog is open."""
        with suppress(Refused):
            if self._odds_for and (reader := self.session.reader()) is not self._odds_for[0]:
                self.mage = overview.one_mage(reader, self.mage.uid)
                self.on_fields_changed()

    async def on_finder_moved(self) -> None:
        if self.finder.chosen and bool(self.listed) != self._fields_are_for_listed:
            old, self.fields = self.fields, self._new_fields(self.fields.given)
            await self.details.mount(self.fields)
            await old.remove()
        self.on_fields_changed()

    def on_menu_chosen(self) -> None:
        self.action_cast()

    def on_fields_changed(self) -> bool:
        """Shows what the cast would be, and returns whether its input will do."""
        spell, request = self.listed, self.request()
        self.about.show(lambda width: mages.spell_facts(spell, self.target, width))
        try:
            if request is None:
                advice = "" if self.session.seat else " To cast it all the same, press ↓."
                raise Refused(f"{self.mage.name} has no such spell.{advice}")
            reader = self.session.reader()
            self.fields.follow_defaults(self._form(request.fields))
            self.barred, warnings = casting.outlook(reader, request)
            cost = casting.cost(reader, request)
        except Refused as refusal:
            self.notices.show(complaint(refusal))
            self.odds.display = False
            return False
        self.odds.display = True
        self.purse.show(lambda width: mages.purse(self.mage, cost, width))
        self.notices.show(partial(self._notices, warnings, casting.keeps_a_table_secret(reader, self.mage.uid)))
        self._work_out_odds(reader, request)
        self.refresh_bindings()
        return True

    def _work_out_odds(self, reader: CampaignReader, request: Cast) -> None:
        """Odds follow only the campaign, the spell and its fields, so a toggle need not work them out again."""
        key = (reader, request.spell, *request.fields.items())
        if key != self._odds_for:
            self._odds_for = key
            self._odds.work_out(partial(casting.chances_if, reader, request))

    def _show_odds(self, cases: Cases | Refused) -> None:
        shown = self._cases = str(cases) if isinstance(cases, Refused) else cases
        self.odds.show(lambda width: odds.chances(shown, width, self.has_class("rows")))

    def _notices(self, warnings: list[str], has_secret_table: bool, width: int) -> list[Text]:
        lines = [line for warning in warnings for line in wrapped(warning, width, Text("! ", "key"))]
        if self.forced:
            lines += wrapped("Forced: nothing bars this cast.", width, Text("! ", "key"))
        elif self.barred:
            lines += complaint(f"Cannot cast: {self.barred}.")(width)
        dice = "The app rolls." if self.session.seat else "The app rolls. For real dice, press =."
        if self.typed_dice:
            dice = f"Real dice: you type each roll in. {_ROLLED_UNSEEN if has_secret_table else ''}"
        return [*lines, *wrapped(dice.strip(), width, style="muted")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        field = self.fields.focused_field
        is_miscast = action == "cast" and bool(parameters)
        is_sign = action in ("force", "pick", "typed_dice", "rows") or is_miscast
        if is_sign and field and field.kind == "text":
            return False
        if self.session.seat and (is_miscast or parameters == ("row",) or action in ("force", "typed_dice")):
            return False
        if is_miscast or parameters == ("row",):
            return not self.mage.always_rolls and (is_miscast or self.mage.has_rows)
        if action == "rows":
            return self.mage.has_rows
        return {"force": self.forced or bool(self.barred), "page": self.has_class("rows")}.get(action, True)

    def action_cast(self, miscast: bool = False) -> None:
        if self.on_fields_changed() and (self.forced or not self.barred) and (request := self.request()):
            self.finish(Order(replace(request, miscast=miscast)))

    def action_pick(self, what: Literal["row", "target"]) -> None:
        is_open = what == "target" or self.forced or not self.barred
        if self.on_fields_changed() and is_open and (request := self.request()):
            self.finish(Order(request, what))

    def action_force(self) -> None:
        self.forced = not self.forced
        self.on_fields_changed()

    def action_rows(self) -> None:
        self.toggle_class("rows")
        self._show_odds(self._cases)
        self.refresh_bindings()

    def action_page(self, direction: int) -> None:
        self.odds.action_page(direction)

    def action_typed_dice(self) -> None:
        self.typed_dice = not self.typed_dice
        try:
            managing.prefer_typed_dice(self.session, self.typed_dice)
        except Refused as refusal:
            self.notices.show(complaint(refusal))
        else:
            self.on_fields_changed()
