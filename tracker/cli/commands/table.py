"""Every command but those that only look, under the titles of the help."""

from functools import cache

import click

from tracker.cli.commands import actions, campaigns, chances, exchange, graph, phones, rulesets, seats

# The commands that are no action. Each action's own is made from the registry.
_OWN: dict[str, list[click.Command]] = {
    "Casting": [chances.odds, chances.roll],
    "Time": [graph.graph],
    "Campaigns": [
        campaigns.demo,
        campaigns.new,
        campaigns.list_campaigns,
        campaigns.campaign,
        campaigns.undo,
        campaigns.redo,
        campaigns.dice,
        campaigns.restore,
        campaigns.run,
        campaigns.completion,
    ],
    "Seats": [phones.serve, phones.link, seats.seat, seats.play],
    "Rulesets": [rulesets.rules, rulesets.spells, rulesets.ruleset],
    "Files": [exchange.import_, exchange.export],
}


@cache
def sections() -> dict[str, list[click.Command]]:
    of_actions = actions.commands_by_section({"import": exchange.import_})
    return {title: of_actions.get(title, []) + _OWN.get(title, []) for title in of_actions | _OWN}
