"""Working on a ruleset: starting, forking, editing and checking it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import SuspendNotSupported

from tracker.actions.changes.converting import Convert
from tracker.actions.changes.together import as_one_step
from tracker.actions.rulesets import ruleset_files
from tracker.actions.rulesets.ruleset_files import RulesetView
from tracker.base import editor
from tracker.base.errors import Refused
from tracker.tui.dialogs.dialog import complaint
from tracker.tui.dialogs.workshop import CheckResult, Task
from tracker.tui.drawings import checks, reports
from tracker.tui.flows import trials
from tracker.tui.flows.acting import complete
from tracker.tui.flows.asking import ask, confirm, fill, pick, read
from tracker.tui.layout import wrapped
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views.records import FieldView, Report

_A_NEW_ONE = ""
ID_HELP = "Letters, digits and dashes. It names the file, and the ruleset in commands."


async def workshop(screen: MainScreen) -> None:
    ruleset = await _pick_ruleset(screen)
    task: Task | None = None
    if ruleset == _A_NEW_ONE:
        ruleset = await _written(screen, "A new ruleset", "my-magic", lambda new: ruleset_files.start(screen.home, new))
        task = await _offer_to_edit(screen, ruleset) if ruleset else None
    elif ruleset in [view.id for view in _without_file(screen)]:
        ruleset = await _write_out(screen, str(ruleset))
    while ruleset:
        view = ruleset_files.view_of(screen.home.library, ruleset)
        task = task or await pick(screen, view.name, _tasks(view))
        if task is None:
            return
        ruleset, task = await _do(screen, view, task)


async def _do(screen: MainScreen, view: RulesetView, task: Task) -> tuple[str, Task | None]:
    """Returns the ruleset to go on with, and the next task if the user has named one."""
    if task == "try":
        if view.tables:
            await trials.try_rows(screen, view)
        return view.id, "check" if view.problem else None
    if task == "check":
        return view.id, await _show_check(screen, view.id)
    if task == "fork":
        fork = await _fork(screen, view)
        return (fork, await _offer_to_edit(screen, fork)) if fork else (view.id, None)
    if view.bundled:
        about = f"{view.name} comes with Miscast, and an upgrade would undo any change to it. A fork is your own copy."
        agreed = await confirm(screen, "Fork it first?", about, "fork it and edit that", "leave it", careful=False)
        fork = await _fork(screen, view) if agreed else None
        return (fork, "edit") if fork else (view.id, None)
    trouble = _run_editor(screen, Path(view.path))
    return view.id, await _show_check(screen, view.id, trouble)


async def _pick_ruleset(screen: MainScreen) -> str | None:
    views = sorted(ruleset_files.available(screen.home.library), key=lambda view: view.bundled)
    options = [Option(view.id, view.name, _standing(view), words=view.id) for view in views]
    for view in _without_file(screen):
        options.append(Option(view.id, view.name, "only in this campaign; fork it to get a file", words=view.id))
    options.append(Option(_A_NEW_ONE, "A new one", "from a small, commented starter"))
    return await pick(screen, "Which ruleset?", options, start=screen.mage.ruleset if screen.selected_uid else None)


def _without_file(screen: MainScreen) -> list[RulesetView]:
    if screen.opened is None:
        return []
    return ruleset_files.without_file(screen.session.reader())


async def _write_out(screen: MainScreen, ruleset: str) -> str | None:
    fork = partial(ruleset_files.fork, screen.home, ruleset, session=screen.session)
    return await _written(screen, f"Fork this campaign's copy of {ruleset}", ruleset, fork)


def _standing(view: RulesetView) -> str:
    whose = "bundled" if view.bundled else "yours"
    return f"{whose}, and has problems" if view.problem else " · ".join(filter(None, (whose, view.about)))


def _tasks(view: RulesetView) -> list[Option[Task]]:
    options: list[Option[Task]] = [
        Option("edit", "Edit it", "fork it, and open the fork" if view.bundled else "in your editor, and check it"),
        Option("try", "Try a row", "see what it would do to a mage; nothing is saved"),
        Option("check", "Check it", "list its problems" if view.problem else "look for problems in its file"),
        Option("fork", "Fork it", "make a copy of your own", words="copy"),
    ]
    return [option for option in options if view.tables or option.value != "try"]


async def _written(screen: MainScreen, title: str, suggested: str, write: Callable[[str], Path]) -> str | None:
    """Asks for an id until a file can be written under it, and returns that id."""
    field = FieldView("id", "Its id", default=ruleset_files.free_id(screen.home.library, suggested), help=ID_HELP)
    path = await fill(screen, title, [field], lambda typed: write(typed["id"].strip() or field.default))
    return path.stem if path else None


async def _fork(screen: MainScreen, view: RulesetView) -> str | None:
    suggested = f"my-{view.id}" if view.bundled else view.id
    fork = await _written(
        screen, f"Fork {view.name}", suggested, lambda new: ruleset_files.fork(screen.home, view.id, new)
    )
    if fork and not view.problem:
        # Before any edit the two are alike, so nothing has to be dropped.
        await offer_to_convert(screen, view, ruleset_files.view_of(screen.home.library, fork))
    return fork


async def offer_to_convert(screen: MainScreen, original: RulesetView, fork: RulesetView) -> None:
    roster = screen.view.mages if screen.view else ()
    mages = [mage for mage in roster if mage.ruleset == original.id and not mage.closed]
    if not mages:
        return
    names = ", ".join(mage.name for mage in mages)
    options = [Option(mages, f"Yes, move {names}" if len(mages) == 1 else "Yes, move them all")]
    options.append(Option([], f"No, stay with {original.name}"))
    if len(mages) > 1:
        options += [Option([mage], f"Only {mage.name}", secret=mage.hidden) for mage in mages]
    about = f"What is new in {fork.name} reaches only those who play by it. Playing by {original.name} now: {names}."
    chosen = await pick(screen, f"Move mages to {fork.name}?", options, about)
    if not chosen:
        return
    report = await complete(screen, as_one_step([Convert(mage=mage.uid, ruleset=fork.id) for mage in chosen]))
    screen.reload()
    if report and report.lines:
        await read(screen, f"Moved to {fork.name}", lambda width: _told(report, width))


def _told(report: Report, width: int) -> list[Text]:
    return [*wrapped(report.title, width, style="bold"), *reports.lines(report.lines, report.who, width)]


async def _offer_to_edit(screen: MainScreen, ruleset: str) -> Task | None:
    view = ruleset_files.view_of(screen.home.library, ruleset)
    about = f"It is saved as {view.path}"
    agreed = await confirm(screen, f"Edit {view.name} now?", about, "open my editor", "not now", careful=False)
    return "edit" if agreed else None


def _run_editor(screen: MainScreen, path: Path) -> str:
    """Hands the terminal to the user's editor until that ends. Returns what went wrong, if anything did."""
    trouble = ""
    try:
        with screen.app.suspend():
            # Textual takes the terminal back only if no exception leaves this block.
            try:
                editor.edit(path)
            except Refused as refusal:
                trouble = str(refusal)
    except SuspendNotSupported:
        trouble = "This terminal cannot be handed over to an editor."
    return trouble and f"{trouble} You can also edit the file in another window, and press c here to check it."


async def _show_check(screen: MainScreen, ruleset: str, trouble: str = "") -> Task | None:
    view = ruleset_files.view_of(screen.home.library, ruleset)
    verdict = ruleset_files.verdict(Path(view.path))

    def drawing(width: int) -> list[Text]:
        complaints = [*complaint(trouble)(width), Text()] if trouble else []
        return [*complaints, *checks.verdict(verdict, width)]

    return await ask(screen, CheckResult(f"Checked {view.name}", drawing, can_be_tried=bool(view.tables)))
