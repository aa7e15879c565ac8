"""Writes out what a ruleset file says in short, so that the checker and the engine meet only plain steps."""

from msgspec.structs import replace

from tracker.library.shorthand import declared_cast, families, rows
from tracker.library.shorthand.origins import Origins, as_written
from tracker.library.shorthand.valued_ids import ValuedIds
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.shape import Problems


def written_out(rules: Ruleset, origins: Origins, problems: Problems) -> Ruleset:
    """The same ruleset with no shorthand left in it. `origins` learns where in the file each step came from."""
    rules = replace(rules, stats=families.stats(rules.stats, origins, problems))
    ids = ValuedIds(rules, origins, problems)

    def finished(place: str, program: Steps) -> Steps:
        return origins.noted(place, ids.in_steps(program))

    def plain(place: str, program: Steps) -> Steps:
        return finished(place, as_written(place, program))

    casting = rules.casting
    if rules.casts:
        costs = ids.in_needs("casting.cost", "casting.needs", casting.cost)
        casting = declared_cast.written_out(rules, problems)
        casting = replace(
            casting,
            needs=costs | ids.in_needs("casting.needs", "casting.needs", casting.needs),
            opening=plain("casting.opening", casting.opening),
            steps=finished("casting.steps", casting.steps),
        )
    actions = {
        key: replace(
            action,
            needs=ids.in_needs(f"actions.{key}.needs", f"actions.{key}.needs", action.needs),
            steps=plain(f"actions.{key}.steps", action.steps),
        )
        for key, action in rules.actions.items()
    }
    stats = {
        key: replace(stat, on_change=plain(f"stats.{key}.on_change", stat.on_change))
        for key, stat in rules.stats.items()
    }
    effects = {}
    for key, effect in rules.effects.items():
        hooks = {hook: plain(f"effects.{key}.{hook}", program) for hook, program in effect.hooks.items()}
        steps = hooks.pop("periodic.steps")
        if effect.periodic:
            effect = replace(effect, periodic=replace(effect.periodic, steps=steps))
        effects[key] = replace(effect, **hooks)
    writer = rows.RowWriter(rules, origins, problems)
    tables = {}
    for key, table in rules.tables.items():
        written = {}
        for row_key, row in table.rows.items():
            place = f"tables.{key}.rows.{row_key}"
            row = writer.written_out(place, row)
            written[row_key] = replace(row, steps=finished(f"{place}.steps", row.steps))
        tables[key] = replace(table, rows=written)
    return replace(
        rules,
        casting=casting,
        stats=stats,
        actions=actions,
        routines={key: plain(f"routines.{key}", program) for key, program in rules.routines.items()},
        sleep=replace(rules.sleep, steps=plain("sleep.steps", rules.sleep.steps)),
        tables=tables,
        effects=effects | writer.effects,
        world={**rules.world, **writer.world},
    )
