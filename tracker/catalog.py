"""Every action that the faces offer."""

from tracker.actions import registry

SECTIONS = registry.sections()
ACTIONS = registry.actions()
