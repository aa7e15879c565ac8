"""Every action that the faces offer. Importing this loads the whole engine.

A retraction plays the registry's actions again and is never played again itself, so it stands above the registry.
"""

from tracker.actions import registry
from tracker.actions.action import Action
from tracker.actions.history.retraction import Retract

SECTIONS: dict[str, list[type[Action]]] = registry.SECTIONS | {"Campaigns": [Retract, *registry.SECTIONS["Campaigns"]]}
ACTIONS = {action.command: action for section in SECTIONS.values() for action in section}
