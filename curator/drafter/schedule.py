"""When sessions are read unasked. There is no daemon: each hook, and the app, looks whether a batch is due."""

from curator.base import clock, project_flags
from curator.base.errors import CuratorError
from curator.base.project_flags import Flag
from curator.config.keys import REQUEST_CHARS
from curator.drafter import own_provider
from curator.drafter.tokens import chars_for
from curator.store import drafter_calls, unread
from curator.workspace import Workspace

_IDLE_SECONDS = 30 * 60
# Every request repeats the guidance, so sessions wait for company, though not for ever.
_SESSIONS_TOGETHER = 3
_LONGEST_WAIT = 3 * 3600


def due(workspace: Workspace, is_awaited: bool = False) -> list[int]:
    """The sessions to read now. `is_awaited`: the user has opened the app, so none waits for company."""
    store, config, now = workspace.store, workspace.config, clock.now()
    if not config.has_drafter or not project_flags.is_on(workspace.project.path, Flag.ENABLED):
        return []
    if own_provider.is_out_of_reach(config):
        return []
    is_pausing = any(call.retry_at > now for call in drafter_calls.latest(store, workspace.project.id, 1))
    if is_pausing or chars_left_today(workspace) < REQUEST_CHARS[0] or not workspace.root.is_dir():
        return []
    waiting = unread.sessions(store, workspace.project.id, config.reads_prose)
    # Whoever has not agreed to today's terms has not been told the price of their imported history.
    wanted = [each for each in waiting if each.hooked or config.reads_prose]
    ready = [each for each in wanted if each.ended or now - max(each.updated, each.hooked) > _IDLE_SECONDS]
    is_due = is_awaited or len(ready) >= _SESSIONS_TOGETHER or any(now - each.updated > _LONGEST_WAIT for each in ready)
    return [each.id for each in ready] if is_due else []


def is_due(workspace: Workspace, is_awaited: bool = False) -> bool:
    try:
        return bool(due(workspace, is_awaited))
    except CuratorError:  # one project's broken config must not stop the others
        return False


def chars_left_today(workspace: Workspace) -> int:
    """The largest request that the daily caps, which count all projects, still allow."""
    made = drafter_calls.in_background_since(workspace.store, clock.now() - clock.DAY)
    if len(made) >= workspace.config["drafter.daily_calls"]:
        return 0
    return chars_for(workspace.config["drafter.daily_tokens"] - sum(call.tokens for call in made))
