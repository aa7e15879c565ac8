"""Odds and loose dice."""

import click

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.rolling import RollDice
from tracker.actions.perform import perform
from tracker.actions.previews import casting, loose_dice
from tracker.actions.prompts import Given
from tracker.cli.framework import Reply, answer_option, command, dice_list, dice_option, pairs, split_pairs
from tracker.cli.invocation import Invocation
from tracker.views.records import Report
from tracker.views.records.lines import RollLine


@command("odds", "odds Ila Bolt speed=slow", options=[answer_option()], for_seats=True)
@click.argument("name")
@click.argument("spell")
@click.argument("fields", nargs=-1, metavar="[FIELD=V]...")
@click.option("--miscast", is_flag=True, help="Skip the casting roll: it has gone critically wrong.")
def odds(
    invocation: Invocation, name: str, spell: str, fields: tuple[str, ...], answers: tuple[str, ...], miscast: bool
) -> Reply:
    """Give the exact chances of a cast, as if it were forced."""
    cast = Cast(mage=name, spell=spell, fields=pairs(fields), miscast=miscast)
    view = casting.chances(invocation.viewer.reader(), cast, split_pairs(answers))
    outcomes = {"success": view.success, "failure": view.failure, "miscast": view.miscast}
    lines = ["Odds:"]
    for outcome, chance in outcomes.items():
        exactly = f"{chance} to {view.greatest[outcome]}" if outcome in view.greatest else chance
        lines.append(f"  {outcome:<8}{view.figure(outcome):>7}  {exactly}  {view.words.get(outcome, '')}".rstrip())
    lines += [f"    {row:>9}{view.figure(row):>7}  {title[:50]}" for row, title, _ in view.rows]
    rows = {row: str(chance) for row, _, chance in view.rows}
    data = {**{outcome: str(chance) for outcome, chance in outcomes.items()}, "rows": rows}
    if view.greatest:
        data["greatest"] = {key: str(chance) for key, chance in sorted(view.greatest.items())}
    return Reply(lines, data)


@command("roll", "roll 2d6+3", options=[dice_option()], for_seats=True)
@click.argument("what", nargs=-1, required=True, metavar="DICE|RULESET[:TABLE]")
@click.option("--private", is_flag=True, help="At a seat: only you and the GM read it.")
def roll(invocation: Invocation, what: tuple[str, ...], dice: tuple[str, ...], private: bool) -> Reply:
    """Roll dice, or a ruleset's table, with no caster. A seat's roll goes into the story.

    Dice are such as 2d6+3, 4d6kh3, "d20+5 adv", 1d8!, 2d6r1, 4dF, d66 or "6d10cs>=8".
    """
    typed = " ".join(what).strip()
    if invocation.is_seated:
        return _seats_roll(perform(invocation.viewer, RollDice(dice=typed, private=private), Given(dice_list(dice))))
    view = loose_dice.roll_at(invocation.place(), typed, dice_list(dice), invocation.rng)
    lines = [f"{view.what} = {view.total}", *(f"  {thrown}: {faces}" for thrown, _, faces in view.rolls)]
    lines += [f"  {note}" for note in view.notes]
    if view.row:
        lines.append(f"  Row {view.row}. {view.text}")
    data = {
        "total": view.total,
        "rolls": [{"dice": thrown, "total": total} for thrown, total, _ in view.rolls],
        "rows": [view.row] if view.row else [],
        "text": [line.strip() for line in lines],
    }
    return Reply(lines, data, raw=True)


def _seats_roll(report: Report) -> Reply:
    lines = [report.title, *(f"  {line.sentence(report.who)}" for line in report.lines)]
    data = {
        "total": int(report.subject),
        "rolls": [{"dice": line.dice, "total": line.total} for line in report.lines_of(RollLine)],
        "rows": [],
        "text": [line.strip() for line in lines],
    }
    return Reply(lines, data, raw=True)
