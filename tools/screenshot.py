"""Draws docs/screenshot.svg from the demo: `python -m tools.screenshot`."""

import asyncio
import re
from pathlib import Path

from curator.review.scope import Scope
from curator.setup.demo.project import NOTE, demo_project
from curator.store.database import Store
from curator.tui.app import ReviewApp

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screenshot.svg"


async def draw() -> str:
    with demo_project() as root, Store() as store:
        app = ReviewApp(Scope(store, root), NOTE)
        async with app.run_test(size=(132, 32)) as pilot:
            await pilot.pause()
            await app.workers.wait_for_complete()
            await pilot.pause()
            # Without its web font the picture loads nothing from anywhere.
            picture = re.sub(r"\s*@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
            return picture.replace("<text ", '<text xml:space="preserve" ')


if __name__ == "__main__":
    PICTURE.write_text(asyncio.run(draw()), encoding="utf-8")
