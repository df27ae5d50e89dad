"""The views, each under the action that shows it."""

from collections.abc import Callable

from curator.tui.actions import Action
from curator.tui.calibration_view import CalibrationView
from curator.tui.dialogs import View
from curator.tui.history_view import HistoryView
from curator.tui.memory_view import MemoryView
from curator.tui.passed_over_view import PassedOverView
from curator.tui.queue_view import QueueView
from curator.tui.rules_view import RulesView
from curator.tui.sessions_view import SessionsView

VIEWS: dict[Action, Callable[[], View]] = {
    Action.SHOW_QUEUE: QueueView,
    Action.SHOW_SESSIONS: SessionsView,
    Action.SHOW_HISTORY: HistoryView,
    Action.SHOW_CALIBRATION: CalibrationView,
    Action.SHOW_MEMORY: MemoryView,
    Action.SHOW_RULES: RulesView,
    Action.SHOW_PASSED_OVER: PassedOverView,
}
