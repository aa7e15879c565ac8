"""The function that each of the app's commands runs. Their titles and keys are in `tui/commands.py`."""

from collections.abc import Awaitable, Callable

from tracker.actions import registry
from tracker.tui.flows import (
    calendar,
    campaigns,
    casting,
    effects,
    fights,
    files,
    graph,
    helping,
    history,
    inviting,
    looking,
    mages,
    notes,
    palette,
    seat,
    secrets,
    serving,
    spells,
    tables,
    take_backs,
    time,
    waiting,
    workshop,
    world,
)
from tracker.tui.flows.acting import act
from tracker.tui.seat_window import SeatWindow
from tracker.tui.window import Window

Flow = Callable[..., Awaitable[None]]  # it takes the window, and the uid of what was clicked, if anything was

FLOWS: dict[str, Flow] = {
    "casting.cast": casting.cast,
    "casting.benny": casting.benny,
    "casting.card": casting.card,
    "waiting.answer": waiting.answer,
    "casting.roll": casting.roll,
    "casting.dice": casting.dice,
    "casting.dice_of_one": casting.dice_of_one,
    "fights.encounter": fights.encounter,
    "fights.next_round": fights.next_round,
    "fights.go_again": fights.go_again,
    "fights.hurt": fights.hurt,
    "fights.heal": fights.heal,
    "fights.ruleset_action": fights.ruleset_action,
    "mages.add_foe": mages.add_foe,
    "mages.copy": mages.copy,
    "mages.side": mages.side,
    "mages.fold": mages.fold,
    "time.advance": time.advance,
    "time.go_on": time.go_on,
    "time.rest": time.rest,
    "time.sleep": time.sleep,
    "looking.upcoming": looking.upcoming,
    "graph.show": graph.show,
    "time.reminders": time.reminders,
    "calendar.choose": calendar.choose,
    "mages.find": mages.find,
    "mages.spend": mages.spend,
    "mages.restore": mages.restore,
    "mages.add": mages.add,
    "mages.edit": mages.edit,
    "mages.level": mages.level,
    "spells.book": spells.book,
    "mages.counters": mages.counters,
    "looking.why": looking.why,
    "serving.invite": serving.invite,
    "serving.stop": serving.stop,
    "inviting.invite": inviting.invite,
    "mages.unretire": mages.unretire,
    "mages.remove": mages.remove,
    "effects.manage": effects.manage,
    "world.manage": world.manage,
    "history.undo": history.undo,
    "history.redo": history.redo,
    "looking.journal": looking.journal,
    "looking.recap": looking.recap,
    "notes.diary": notes.diary,
    "notes.on_mage": notes.on_mage,
    "secrets.view": secrets.view,
    "secrets.hide_mage": secrets.hide_mage,
    "secrets.solo": secrets.solo,
    "secrets.wizard": secrets.wizard,
    "campaigns.switch": campaigns.switch,
    "campaigns.say_where_saved": campaigns.say_where_saved,
    "campaigns.rename": campaigns.rename,
    "campaigns.put_away": campaigns.put_away,
    "campaigns.house_rules": campaigns.house_rules,
    "looking.rules": looking.rules,
    "workshop.workshop": workshop.workshop,
    "looking.warnings": looking.warnings,
    "campaigns.restore": campaigns.restore,
    "files.export_mage": files.export_mage,
    "files.import_mage": files.import_mage,
    "files.export_journal": files.export_journal,
    "files.story_page": files.story_page,
    "files.sheet_page": files.sheet_page,
    "files.export_campaign": files.export_campaign,
    "files.import_campaign": campaigns.import_campaign,
    "tables.bring": tables.bring,
    "palette.palette": palette.palette,
    "helping.keys": helping.keys,
    "campaigns.theme": campaigns.theme,
    "looking.leave": looking.leave,
    # The app starts these by itself, or for a click.
    "campaigns.welcome": campaigns.welcome,
    "notes.resume_drafts": notes.resume_drafts,
    "helping.stray_key": helping.stray_key,
    "notes.edit": notes.edit,
}

# What a seat runs in place of the GM's flow.
SEAT_FLOWS: dict[str, Flow] = {
    "casting.cast": seat.cast,
    "casting.roll": seat.roll,
    "fights.hurt": seat.hurt,
    "fights.heal": seat.heal,
    "fights.ruleset_action": seat.action,
    "spells.book": seat.spellbook,
    "effects.manage": seat.effects,
    "looking.why": seat.why,
    "notes.diary": seat.diary,
    "history.undo": take_backs.request,
}


async def run(window: Window, name: str, *uids: int) -> None:
    """A name that has no flow is an action's command, and gets the form that is made from its declaration."""
    if isinstance(window, SeatWindow) and name in SEAT_FLOWS:
        await SEAT_FLOWS[name](window, *uids)
    elif name in FLOWS:
        await FLOWS[name](window, *uids)
    else:
        await act(window, registry.actions()[name])
