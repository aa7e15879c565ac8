"""Speed and memory, as ratios of interleaved runs. Run on Linux with: scripts/benchmark [speed PART...]"""

import gc
import os
import platform
import select
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import mean, median

from benchmarks import phones, seats
from benchmarks.campaigns import (
    CURSES,
    build,
    cast,
    with_a_spellbook,
    with_every_game,
    with_long_history,
    with_long_past,
    with_periodic_effects,
    with_surge_table,
)
from tests.support.surges import surge_list
from tests.support.terminal import MISCAST, Terminal
from tracker.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from tracker.actions.campaigns.session import open_campaign
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End
from tracker.actions.changes.time import Advance
from tracker.actions.graphs import query
from tracker.actions.history import undoing
from tracker.actions.history.retraction import Retract
from tracker.actions.perform import perform
from tracker.actions.previews import casting
from tracker.actions.prompts import Given
from tracker.views import graph_text, overview

ROUNDS = 15
BARE_APP = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
DOWN, UP = "\x1b[B", "\x1b[A"


def interleaved(*measures, rounds=ROUNDS):
    """The median of each measure. The first round only warms the caches."""
    runs = [[measure() for measure in measures] for _ in range(rounds + 1)][1:]
    return [
        tuple(map(median, zip(*samples, strict=True))) if isinstance(samples[0], tuple) else median(samples)
        for samples in zip(*runs, strict=True)
    ]


def report(measure, ours, yardstick, goal, unit="ms"):
    ratio, scale = ours / yardstick, {"ms": 1e3, "MB": 1e-6, "bytes": 1}[unit]
    verdict = "met" if ratio <= goal else "MISSED"
    figures = f"{ours * scale:,.1f} against {yardstick * scale:,.1f} {unit}"
    print(f"| {measure} | {ratio:.2f} x | {goal:.2g} x | {verdict} | {figures} |", flush=True)


def timed(function, *arguments):
    # Otherwise one measure may pay for another's garbage.
    gc.collect()
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def peak_memory(function):
    gc.collect()
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def command(session, *words):
    return [*MISCAST, "--saves", str(session.home.path), *words]


def process(words):
    return lambda: timed(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL))


def first_frame(words, *texts):
    """Seconds until the texts have been sent to the terminal, and the peak memory by then."""

    def measure():
        start = time.perf_counter()
        with Terminal(words, controlling=False) as terminal:
            sent = b""
            while not all(text in sent for text in texts):
                sent += os.read(terminal.master, 1 << 16)
            seconds = time.perf_counter() - start
            # A child's own rusage starts from its parent's peak, so the kernel's count for this program is read.
            status = Path(f"/proc/{terminal.process.pid}/status").read_text()
            return seconds, int(status.partition("VmHWM:")[2].split()[0]) * 1024

    return measure


def app(session):
    return first_frame(command(session), b"Mage 1", b"Where things stood", b"Help")


def cast_and_undo(session):
    return lambda: (timed(cast, session), timed(undoing.undo, session))


def a_day_at_the_table(session):
    """Opening, showing, casting and a week's advance, in one process so that start-up hides nothing."""

    def play():
        fresh = open_campaign(session.home, session.name)
        overview.overview(fresh.reader())
        cast(fresh)
        perform(fresh, Advance(span="1w"))
        undoing.undo(fresh, 2)

    def measure():
        return timed(play), peak_memory(play)

    return measure


def way_back(session):
    """A function that puts the present save back. Its twin goes back too, or the next save would set that aside."""
    saved = session.folder.live.read_bytes()

    def put_back():
        session.folder.live.write_bytes(saved)
        session.folder.backups.by_name()["latest"].write_bytes(saved)

    return put_back


def advancing(session, span):
    """Each run starts from the same save, since a long advance leaves a large entry for the next one to read."""
    put_back = way_back(session)

    def measure():
        seconds = timed(perform, session, Advance(span=span))
        put_back()
        return seconds

    return measure


def _answer_to(terminal, keys):
    """All that is sent in answer. The first dialog loads its code, so the first byte may be slow to come."""
    terminal.send(keys)
    return terminal.read(10) + terminal.drain()


def cursor_bytes(session):
    """The bytes for the costliest of eleven moves down the roster, their mean, and a full repaint."""
    with Terminal(command(session)) as terminal:
        terminal.wait_for("Where things stood")
        _answer_to(terminal, "k")
        moves = [len(_answer_to(terminal, "j")) for _ in range(11)]
        # Closing a dialog repaints the whole screen. Only one frame of that is counted.
        terminal.send(":coming\r")
        terminal.wait_for("Esc Close")
        terminal.drain()
        repaint = max(_answer_to(terminal, "q").split(b"\x1b[1;1H"), key=len)
    return max(moves), mean(moves), len(repaint)


@contextmanager
def bare_cursor():
    """Gives the yardstick for keys: a measure of one cursor move in a bare app with 40 rows."""
    with Terminal([*BARE_APP, "40"]) as terminal:
        terminal.wait_for("Mage 12")
        terminal.drain()
        keys = cycle([DOWN, UP])
        yield lambda: _answered_in(terminal, next(keys))


def answer_times(session, bare_move):
    """Reports the time from a key until the last byte of its answer. Our keys take turns with the bare app's."""
    presses = [  # the name, the keys that open its dialog, the keys that are timed, and the goal
        ("a cursor move", "", [DOWN, UP], 1),
        ("a point spent and saved", "", ["-", "+"], 2),
        ("a letter in a list", ":", ["a", "\x7f"], 2),
        ("a key while a long preview runs", "t200y", [" ", "\x7f"], 2),
    ]
    with Terminal(command(session)) as terminal:
        terminal.wait_for("Where things stood")
        _answer_to(terminal, "k")
        for name, opening, keys, goal in presses:
            if opening:
                terminal.send(opening)
                terminal.wait_for("Esc")
            terminal.drain()
            ours, theirs = [], []
            for key in keys * 10:
                ours.append(_answered_in(terminal, key))
                theirs.append(bare_move())
            report(f"with 40 mages, {name}, against a bare app's cursor move", median(ours), median(theirs), goal)
            terminal.send("\x1b")
            terminal.drain()


def _answered_in(terminal, key):
    start = last = time.perf_counter()
    terminal.send(key)
    wait = 30
    while select.select([terminal.master], [], [], wait)[0]:
        os.read(terminal.master, 1 << 16)
        last, wait = time.perf_counter(), 0.15
    # A key that does nothing must not pass for a quick one.
    assert last > start, f"{key!r} got no answer"
    return last - start


def idle(session, seconds=10):
    """The bytes sent and the share of a core used, with the cast dialog open."""
    with Terminal(command(session)) as terminal:
        terminal.wait_for("Where things stood")
        terminal.send("c\t\t")
        terminal.wait_for("Esc")
        terminal.drain(2)
        before, sent = terminal.processor_seconds(), terminal.drain(seconds)
        return len(sent), (terminal.processor_seconds() - before) / seconds


def odds_times(usual, saves, bare_move):
    """Reports the slowest of the cast dialog's odds: in each game, and for the usual campaign's afflicted mages.

    Returns the median seconds of each.
    """
    games, casts = with_every_game(saves)
    cases = {ruleset: (games.reader(), each) for ruleset, each in casts.items()}
    for number, ruleset in enumerate(CURSES, 1):
        cases[f"{ruleset} under effects"] = usual.reader(), Cast(mage=f"Mage {number}", spell="Bolt")
    for name, case in cases.items():
        # A refusal is quick, and must not pass for quick odds.
        chances = casting.chances_if(*case)
        if isinstance(chances, str):
            raise SystemExit(f"There are no odds for {name}: {chances}")
    measures = [partial(timed, casting.chances_if, *case) for case in cases.values()]
    *times, yardstick = interleaved(*measures, bare_move)
    report("the slowest ruleset's live odds, against a bare app's cursor move", max(times), yardstick, 2)
    return dict(zip(cases, times, strict=True))


def restoring(session, *words):
    """A whole command, which starts from the same save each time."""
    put_back, run = way_back(session), process(command(session, *words))

    def measure():
        seconds = run()
        put_back()
        return seconds

    return measure


def importing(scratch, rows):
    """A whole command, which imports a table of that many rows into the saves that are named after the number."""
    table = scratch / f"{rows}.txt"
    table.write_text(surge_list(rows), encoding="utf-8")
    words = ["ruleset", "import", "--id", "surges", "--into", "fifth", "--force", str(table)]
    return process([*MISCAST, "--saves", str(scratch / str(rows)), *words])


def big_tables(scratch):
    times = interleaved(importing(scratch, 10_000), importing(scratch, 1_000), rounds=3)
    report("importing a table, 10,000 rows against 1,000", *times, 12)
    importing(scratch, 100)()
    sessions = [with_surge_table(scratch / str(rows)) for rows in (10_000, 100)]
    surge = ("cast", "Mage 1", "Bolt", "--miscast", "--dice", "50,2")
    casts = (restoring(session, *surge) for session in sessions)
    report("`miscast cast` with a surge, 10,000 rows against 100", *interleaved(*casts), 2)
    for session in sessions:
        process(command(session, *surge))()
    shows = (process(command(session, "show")) for session in sessions)
    report("`miscast show`, likewise", *interleaved(*shows), 1.5)


def retracting(session, number):
    """It is undone again, so that each run crosses the same steps."""

    def retract():
        perform(session, Retract(number=str(number)))
        undoing.undo(session)

    return retract


def long_retractions(scratch):
    sizes = ((20_000, 120), (2_000, 12))
    far, near = (retracting(*with_long_past(scratch / f"past-{steps}", steps, mages)) for steps, mages in sizes)
    times = interleaved(lambda: timed(far), lambda: timed(near), rounds=3)
    report("retracting across 20,000 steps among 120 mages, against 2,000 among 12: time", *times, 15)
    report("the same: peak memory", peak_memory(far), peak_memory(near), 15, "MB")


def usual_campaign(scratch):
    return build(scratch / "usual", 2_000)


def starting(scratch):
    usual = usual_campaign(scratch)
    ours, theirs = interleaved(app(usual), first_frame([*BARE_APP, "12"], b"Mage 12"), rounds=99)
    report("first full frame, against a bare Textual app", ours[0], theirs[0], 1.3)
    yardstick = process([sys.executable, "-c", "import tinydb, tomllib"])
    times = interleaved(process(command(usual, "show")), yardstick, rounds=41)
    report("`miscast show`, against importing tinydb and tomllib", *times, 3)


def long_journals(scratch):
    long, short = build(scratch / "long", 100_000), build(scratch / "short", 100)
    ours, theirs = interleaved(app(long), app(short))
    report("opening the app, 100,000 entries against 100: time", ours[0], theirs[0], 1.2)
    report("the same: peak memory", ours[1], theirs[1], 1.2, "MB")
    ours, theirs = interleaved(cast_and_undo(long), cast_and_undo(short), rounds=99)
    report("a saved cast, 100,000 entries against 100", ours[0], theirs[0], 1.5)
    report("an undo, likewise", ours[1], theirs[1], 1.5)
    logs = (process(command(session, "log", "--last", "1", "--player-view")) for session in (long, short))
    report("the players' `miscast log --last 1`, 100,000 entries against 100", *interleaved(*logs), 1.5)
    recaps = (process(command(session, "recap")) for session in (long, build(scratch / "recap", 2_000)))
    report("`miscast recap`, 100,000 entries against 2,000", *interleaved(*recaps), 1.5)


def at_the_keys(scratch):
    usual = usual_campaign(scratch)
    worst, middle, repaint = cursor_bytes(usual)
    report("bytes for one cursor move, against a repaint: mean", middle, repaint, 1 / 3, "bytes")
    report("the same: the costliest move", worst, repaint, 1 / 3, "bytes")
    sent, share = idle(usual)
    with bare_cursor() as bare_move:
        answer_times(build(scratch / "forty", 2_000, 40, 100), bare_move)
        odds = odds_times(usual, scratch / "games", bare_move)
    return [
        f"Idle for 10 seconds with a dialog open: {sent} bytes sent, {share:.2%} of a core.",
        "Live odds, in ms: " + ", ".join(f"{name} {seconds * 1e3:.1f}" for name, seconds in odds.items()) + ".",
    ]


def six_seats(scratch):
    table = seats.measure(build(scratch / "seats", 2_000, 12 - seats.SEATS))
    report("a seat's cast on the slowest of six other screens, against its own", table.slowest, table.own, 3)
    verdict = "met" if table.idle_share < 0.03 and not table.idle_bytes else "MISSED"
    used = f"{table.idle_bytes} bytes sent, {table.idle_share:.2%} of a core in all"
    return [f"The GM and six seats, idle for 10 seconds: {used}. The goal is 0 bytes and under 3%: {verdict}."]


def six_pages(scratch):
    os.environ["XDG_STATE_HOME"] = str(scratch / "state")  # where the links are kept
    table = phones.measure(build(scratch / "phones", 2_000, 12 - phones.PAGES))
    report("a phone's first page, against 100 KB", table.first_page, 100_000, 1, "bytes")
    report("a cast on the last of six pages, against a terminal seat", table.on_pages, table.at_a_seat, 2)
    report("the server's peak memory, against the app's", table.server_memory, table.app_memory, 2, "MB")
    verdict = "met" if table.idle_share < 0.01 else "MISSED"
    used = f"{table.idle_share:.2%} of a core. The goal is under 1%: {verdict}."
    return [
        f"The server with six pages open, idle for {phones.IDLE_SECONDS} seconds: {used}",
        f"Six pages sent {phones.RUSH} casts at once: {table.saved} are saved, each paid for once.",
    ]


def crowds(scratch):
    crowded, usual = build(scratch / "crowded", 2_000, 120, 300), usual_campaign(scratch)
    ours, theirs = interleaved(a_day_at_the_table(crowded), a_day_at_the_table(usual), rounds=7)
    report("ten times the mages and effects: time", ours[0], theirs[0], 10)
    report("the same: peak memory", ours[1], theirs[1], 10, "MB")


def long_advances(scratch):
    usual = usual_campaign(scratch)
    for mage in overview.overview(usual.reader()).mages:
        for effect in reversed(mage.effects):
            perform(usual, End(mage=mage.uid, effect=effect.uid))
    perform(usual, Advance(span="1w"))
    times = interleaved(advancing(usual, "100y"), advancing(usual, "1y"))
    report("advancing 100 years against 1, with no effect left", *times, 2)
    many, few = (with_periodic_effects(scratch / f"periodic-{count}", count) for count in (200, 20))
    times = interleaved(advancing(many, "1y"), advancing(few, "1y"), rounds=7)
    report("a year with 200 periodic effects against 20", *times, 12)


# Each gets an empty folder and prints its rows. It may return remarks, which go beneath the table.
def drawing(session, back="", times=1):
    """Opening the campaign and drawing one mage's graph, in this process so that start-up hides nothing."""

    def draw():
        for _ in range(times):
            graph = query.graph(open_campaign(session.home, session.name).reader(), "Mage 1", back=back)
            graph_text.lines(graph, graph.telling_curves, width=100, height=6)

    return draw


def processor_time(function):
    """For work that is too long to repeat often, and must not count what else the machine does meanwhile."""
    gc.collect()
    start = time.process_time()
    function()
    return time.process_time() - start


def graphs(scratch):
    long, short = with_long_history(scratch / "long", 100_000), with_long_history(scratch / "short", 2_000)
    months = drawing(long, "30d"), drawing(short, "30d")
    times = interleaved(*(partial(timed, month) for month in months))
    report("the graph of the last month, 100,000 entries against 2,000: time", *times, 1.5)
    report("the same: peak memory", *map(peak_memory, months), 1.5, "MB")
    times = map(processor_time, (drawing(long), drawing(short, times=50)))
    report("the whole graph, 100,000 entries against 50 graphs of 2,000: processor time", *times, 1.0)
    report("the same: peak memory", peak_memory(drawing(long)), 50 * peak_memory(drawing(short)), 1.0, "MB")


def letter_times(session):
    """The median answer to a letter in the list of spells and to a move on the roster, in two apps that take turns."""
    with Terminal(command(session)) as spells, Terminal(command(session)) as roster:
        for terminal in (spells, roster):
            terminal.wait_for("Where things stood")
            _answer_to(terminal, "k")
        spells.send("s")
        spells.wait_for("Esc")
        spells.drain()
        letters, moves = [], []
        for word in ("fire", "cure", "hold", "coun", "prot", "wall"):
            for letter, move in zip(word, cycle([DOWN, UP])):
                letters.append(_answered_in(spells, letter))
                moves.append(_answered_in(roster, move))
            _answer_to(spells, "\x7f" * len(word))
    return median(letters), median(moves)


def ready_spells(scratch):
    sessions = [with_a_spellbook(scratch / ruleset, ruleset) for ruleset in ("fifth", "puissance")]
    listed = len(sessions[0].reader().rules("fifth").spells)
    shows = (process(command(session, "show")) for session in sessions)
    report(f"`miscast show`, `fifth` with {listed} listed spells against `puissance`", *interleaved(*shows), 1.2)
    cure = ("cast", "Mage 1", "Cure Wounds", "target=Mage 2")
    casts = restoring(sessions[0], *cure), restoring(sessions[1], *cure, "--answer", "result=success")
    report("`miscast cast`, likewise", *interleaved(*casts), 1.2)
    action = Cast(mage="Mage 1", spell="Cure Wounds", fields={"target": "Mage 2"})

    def saved_cast(session, *answers):
        return lambda: (timed(perform, session, action, Given(answers=answers)), timed(undoing.undo, session))

    ours, theirs = interleaved(saved_cast(sessions[0]), saved_cast(sessions[1], ("result", "success")), rounds=99)
    report("a saved cast within one process, likewise", ours[0], theirs[0], 1.2)
    report("a letter in the list of spells, against a cursor move", *letter_times(sessions[0]), 2)


PARTS = {
    "start": starting,
    "journal": long_journals,
    "graph": graphs,
    "retract": long_retractions,
    "keys": at_the_keys,
    "seats": six_seats,
    "phones": six_pages,
    "crowd": crowds,
    "clock": long_advances,
    "tables": big_tables,
    "spells": ready_spells,
}


def main(names):
    for name in names:
        if name not in PARTS:
            raise SystemExit(f"There is no part {name}. Choose from: {', '.join(PARTS)}.")
    # What is timed in this process should run as it does in the product.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| measure | ratio | goal | | medians |\n|---|---|---|---|---|")
    remarks = []
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            remarks += PARTS[name](Path(scratch)) or []
    print("", *remarks, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
