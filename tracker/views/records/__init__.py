"""What the faces are given to show. A player's records are built without the secrets."""

from tracker.base.bounds import Bounds as Bounds
from tracker.base.bounds import Ending as Ending
from tracker.engine.sides import SIDES as SIDES
from tracker.views.records.campaign import CampaignView as CampaignView
from tracker.views.records.campaign import CueView as CueView
from tracker.views.records.campaign import DueView as DueView
from tracker.views.records.campaign import ReminderView as ReminderView
from tracker.views.records.campaign import WaitingView as WaitingView
from tracker.views.records.campaign import WorldView as WorldView
from tracker.views.records.common import Moment as Moment
from tracker.views.records.common import NoteView as NoteView
from tracker.views.records.common import View as View
from tracker.views.records.common import joined as joined
from tracker.views.records.forms import Choice as Choice
from tracker.views.records.forms import FieldView as FieldView
from tracker.views.records.forms import OddsView as OddsView
from tracker.views.records.forms import percent as percent
from tracker.views.records.reports import EventView as EventView
from tracker.views.records.reports import Report as Report
from tracker.views.records.reports import StepKey as StepKey
from tracker.views.records.sheets import EffectView as EffectView
from tracker.views.records.sheets import KeptView as KeptView
from tracker.views.records.sheets import MageView as MageView
from tracker.views.records.sheets import SpellView as SpellView
from tracker.views.records.sheets import StatView as StatView
