"""The line that says how many sessions are unread, and the keys that have them read."""

import subprocess
from collections.abc import Iterator

from rich.text import Text
from textual.widgets import Static

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.text import counted
from curator.capture import drafter_process
from curator.capture.drafter_process import Occasion
from curator.drafter.status import DrafterStatus, status_of
from curator.tui.actions import Action, Handlers
from curator.tui.base_app import app_of
from curator.tui.dialogs import Page, open_dialog
from curator.tui.drawing import labelled, line


class DrafterLine(Static):
    def __init__(self) -> None:
        super().__init__()
        self._processes: dict[Occasion, subprocess.Popen[bytes]] = {}

    @property
    def is_reading(self) -> bool:
        """Whether a process that the app started has not been seen to end yet."""
        return bool(self._processes)

    def handlers(self) -> Handlers:
        return {Action.DRAFT: self._read_or_stop, Action.LAST_RUN: self._show_last_run}

    def start(self, occasion: Occasion) -> None:
        if process := drafter_process.start(app_of(self).scope.workspaces(), occasion):
            self._processes[occasion] = process
        self.reload()

    def stop(self) -> None:
        """Each batch that was answered is kept."""
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.wait()
        self._processes.clear()

    def on_unmount(self) -> None:
        self.stop()

    def reload(self) -> None:
        ended = [occasion for occasion, process in self._processes.items() if process.poll() is not None]
        codes = {occasion: self._processes.pop(occasion).returncode for occasion in ended}
        status = self._status()
        if Occasion.ASKED in codes:
            self._tell_outcome(status, has_failed=bool(codes[Occasion.ASKED]))
        drawn = Text(" · ", app_of(self).palette.muted).join(self._parts(status))
        self.update(drawn)
        self.display = bool(drawn)

    def _status(self) -> DrafterStatus:
        scope = app_of(self).scope
        return status_of([each for each in scope.workspaces() if each.root.is_dir()], scope.config)

    def _parts(self, status: DrafterStatus) -> Iterator[Text]:
        palette, last = app_of(self).palette, status.last_run
        is_reading = self.is_reading or bool(last and last.is_running)
        if status.unread:
            yield line(f"{counted(status.unread, 'session')} unread{', reading…' * is_reading}", palette.warning)
            doing = "reads them" if status.drafter else "lets your own agent read them"
            yield self._hint(Action.DRAFT, "stops" if Occasion.ASKED in self._processes else doing)
        elif last:
            yield line("All sessions read", palette.muted)
        if last and last.failure and not is_reading:
            yield self._hint(Action.LAST_RUN, "") + line(f"{_when(last.time)}, it failed: {last.failure}", palette.bad)
        elif last and not is_reading:
            yield self._hint(Action.LAST_RUN, "") + line(f"{_when(last.time)}: {last.cost}", palette.muted)

    def _hint(self, action: Action, label: str) -> Text:
        app = app_of(self)
        return Text.assemble(line(app.keymap.key(action), app.palette.key), (f" {label}", app.palette.muted))

    def _tell_outcome(self, status: DrafterStatus, has_failed: bool) -> None:
        last = status.last_run
        if has_failed:
            reason = last.failure if last and last.failure else "`curator doctor` names the log that says why."
            app_of(self).tell(f"The drafter failed, and nothing was lost: {reason}", is_error=True)
        elif last:
            app_of(self).tell(f"Read {last.summary}.")

    async def _read_or_stop(self) -> None:
        from curator.tui import drafter_picker  # the first frame does not wait for the drafter

        app = app_of(self)
        app.scope.reload_config()
        if Occasion.ASKED in self._processes:
            self.stop()
            self.reload()
            app.tell("Stopped. What was read is kept.")
        elif picker := drafter_picker.if_consent_is_needed(app.scope, self._read):
            await open_dialog(self, picker)
        else:
            self._read()

    def _read(self) -> None:
        app_of(self).scope.reload_config()
        if not self._status().unread:
            raise CuratorError("Every session is read.")
        self.start(Occasion.ASKED)

    async def _show_last_run(self) -> None:
        await open_dialog(self, Page("The drafter", labelled(list(self._status().facts()), app_of(self).palette)))


def _when(time: float) -> str:
    age = clock.age(time)
    return "just now" if age == "now" else f"{age} ago"
