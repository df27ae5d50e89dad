"""The app, driven by keys as a user would."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from curator.review.scope import Scope
from curator.store.database import Store
from curator.tui.app import ReviewApp

NAMED = {
    "enter",
    "escape",
    "backspace",
    "space",
    "down",
    "tab",
    "ctrl+s",
    "ctrl+p",
    "ctrl+u",
    "ctrl+n",
    "ctrl+r",
    "ctrl+c",
}


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, *parts):
        """All at once, as a terminal delivers keys that are typed faster than the screen draws."""
        for key in (key for part in parts for key in ([part] if part in NAMED else part)):
            key = "space" if key == " " else key
            self.app.post_message(events.Key(key, " " if key == "space" else None))
        self.app.call_later((handled := asyncio.Event()).set)
        await handled.wait()
        await self.pilot.pause()

    async def shows(self, text):
        """Waits for it."""
        for _ in range(600):
            if text in self.screen:
                return True
            await self.pilot.pause(0.1)
        return False

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def toast(self):
        return " ".join(note.message for note in self.app._notifications)


@asynccontextmanager
async def opened(lab, everything=False, size=(80, 24)):
    with Store() as store:
        async with ReviewApp(Scope(store, lab.root, everything)).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)


def press(lab, *parts, **options):
    """Returns the last screen, the toast and the summary."""

    async def play():
        async with opened(lab, **options) as driver:
            await driver.type(*parts)
            await driver.app.workers.wait_for_complete()
            await driver.pilot.pause()
            return driver.screen, driver.toast, [*driver.app.finish_work(), *driver.app.review_run.close()]

    return asyncio.run(play())
