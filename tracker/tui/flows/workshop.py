"""Working on a ruleset: starting, forking, editing and checking it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import SuspendNotSupported

from tracker.actions.changes.converting import Convert
from tracker.actions.changes.together import as_one_step
from tracker.actions.rulesets import authoring, forking, ruleset_files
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
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView, MageView, Report, joined

_A_NEW_ONE = ""
ID_HELP = "Letters, digits and dashes. It names the file, and the ruleset in commands."


async def workshop(window: Window) -> None:
    ruleset = await _pick_ruleset(window)
    task: Task | None = None
    if ruleset == _A_NEW_ONE:
        ruleset = await _written(window, "A new ruleset", "my-magic", partial(forking.start, window.home))
        if ruleset:
            task = await _offer_to_edit(window, ruleset)
    elif ruleset and ruleset in [view.id for view in _without_file(window)]:
        write_out = partial(forking.fork, window.viewer, ruleset)
        ruleset = await _written(window, f"Fork this campaign's copy of {ruleset}", ruleset, write_out)
    while ruleset:
        view = ruleset_files.view_of(window.home.library, ruleset)
        task = task or await pick(window, view.name, _tasks(view))
        if task is None:
            return
        ruleset, task = await _do(window, view, task)


async def _do(window: Window, view: RulesetView, task: Task) -> tuple[str, Task | None]:
    """Returns the ruleset to go on with, and the next task if the user has named one."""
    if task == "try":
        if view.tables:
            await trials.try_rows(window, view)
        if view.problem:
            return view.id, "check"
    elif task == "check":
        return view.id, await _show_check(window, view.id)
    elif task in ("fork", "copy"):
        fork = await _fork(window, view, whole=task == "copy")
        if fork:
            return fork, await _offer_to_edit(window, fork)
    elif view.bundled:
        about = f"{view.name} comes with Miscast, and an upgrade would undo any change to it. A fork keeps yours."
        if await confirm(window, "Fork it first?", about, "fork it and edit that", "leave it", careful=False):
            fork = await _fork(window, view)
            if fork:
                return fork, "edit"
    else:
        trouble = _run_editor(window, Path(view.path))
        return view.id, await _show_check(window, view.id, trouble)
    return view.id, None


async def _pick_ruleset(window: Window) -> str | None:
    views = sorted(ruleset_files.available(window.home.library), key=lambda view: view.bundled)
    options = [Option(view.id, view.name, _standing(view), words=view.id) for view in views]
    for view in _without_file(window):
        options.append(Option(view.id, view.name, "only in this campaign; fork it to get a file", words=view.id))
    options.append(Option(_A_NEW_ONE, "A new one", "from a small, commented starter"))
    return await pick(window, "Which ruleset?", options, start=window.selected_ruleset)


def _without_file(window: Window) -> list[RulesetView]:
    if window.opened is None:
        return []
    return ruleset_files.without_file(window.reader())


def _standing(view: RulesetView) -> str:
    if view.bundled:
        return view.about
    if view.problem:
        return "yours, and has problems"
    return joined(" · ", "yours", view.about)


def _tasks(view: RulesetView) -> list[Option[Task]]:
    options: list[Option[Task]] = [
        Option("edit", "Edit it", "fork it, and open the fork" if view.bundled else "in your editor, and check it"),
        Option("try", "Try a row", "see what it would do to a mage; nothing is saved"),
        Option("check", "Check it", "list its problems" if view.problem else "look for problems in its file"),
        Option("fork", "Fork it", "a file for your changes, which gets this one's later fixes", words="extend"),
        Option("copy", "Copy it whole", "every rule in one file of your own, with no later fixes"),
    ]
    return [option for option in options if view.tables or option.value != "try"]


async def _written(window: Window, title: str, suggested: str, write: Callable[[str], Path]) -> str | None:
    """Asks for an id until a file can be written under it, and returns that id."""
    field = FieldView("id", "Its id", default=ruleset_files.free_id(window.home.library, suggested), help=ID_HELP)
    path = await fill(window, title, [field], lambda typed: write(typed["id"].strip() or field.default))
    return path.stem if path else None


async def _fork(window: Window, view: RulesetView, whole: bool = False) -> str | None:
    suggested = f"my-{view.id}" if view.bundled else view.id
    title = f"Copy {view.name}" if whole else f"Fork {view.name}"
    fork = await _written(window, title, suggested, partial(forking.fork, window.home, view.id, whole=whole))
    if fork and not view.problem:
        # Before any edit the two are alike, so nothing has to be dropped.
        await offer_to_convert(window, view.id, fork)
    return fork


async def offer_to_convert(window: Window, original_id: str, fork_id: str) -> None:
    original = ruleset_files.view_of(window.home.library, original_id)
    fork = ruleset_files.view_of(window.home.library, fork_id)
    mages = [mage for mage in window.mages if mage.ruleset == original.id and not mage.closed]
    if not mages:
        return
    names = ", ".join(mage.name for mage in mages)
    stay: Option[list[MageView]] = Option([], f"No, stay with {original.name}")
    if len(mages) == 1:
        options = [Option(mages, f"Yes, move {names}"), stay]
    else:
        options = [Option(mages, "Yes, move them all"), stay]
        options += [Option([mage], f"Only {mage.name}", secret=mage.hidden) for mage in mages]
    about = f"What is new in {fork.name} reaches only those who play by it. Playing by {original.name} now: {names}."
    chosen = await pick(window, f"Move mages to {fork.name}?", options, about)
    if not chosen:
        return
    report = await complete(window, as_one_step([Convert(mage=mage.uid, ruleset=fork.id) for mage in chosen]))
    window.reload()
    if report and report.lines:
        await read(window, f"Moved to {fork.name}", partial(_told, report))


async def _offer_to_edit(window: Window, ruleset: str) -> Task | None:
    view = ruleset_files.view_of(window.home.library, ruleset)
    about = f"It is saved as {view.path}"
    agreed = await confirm(window, f"Edit {view.name} now?", about, "open my editor", "not now", careful=False)
    return "edit" if agreed else None


def _told(report: Report, width: int) -> list[Text]:
    return [*wrapped(report.title, width, style="bold"), *reports.lines(report.lines, report.who, width)]


def _run_editor(window: Window, path: Path) -> str:
    """Hands the terminal to the user's editor until that ends. Returns what went wrong, if anything did."""
    trouble = ""
    try:
        with window.screen.app.suspend():
            # Textual takes the terminal back only if no exception leaves this block.
            try:
                editor.edit(path)
            except Refused as refusal:
                trouble = str(refusal)
    except SuspendNotSupported:
        trouble = "This terminal cannot be handed over to an editor."
    if trouble:
        trouble += " You can also edit the file in another window, and press c here to check it."
    return trouble


async def _show_check(window: Window, ruleset: str, trouble: str = "") -> Task | None:
    view = ruleset_files.view_of(window.home.library, ruleset)
    verdict = authoring.verdict(window.home, Path(view.path))

    def drawing(width: int) -> Sequence[Text]:
        lines = checks.verdict(verdict, width)
        if trouble:
            return [*complaint(trouble)(width), Text(), *lines]
        return lines

    return await ask(window, CheckResult(f"Checked {view.name}", drawing, can_be_tried=bool(view.tables)))
