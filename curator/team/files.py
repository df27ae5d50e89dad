"""The files in `.curator/team/`. Anyone who can commit may have written one, so each is bounded and checked."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from curator.base import gate, invisible, locations
from curator.base.errors import CuratorError
from curator.base.limits import RULE_CHARS, SHARED_BYTES, SHARED_LESSONS, TEAMMATES
from curator.base.records import Reason, Status
from curator.base.text import one_line
from curator.redaction.redact import redact

FOLDER = ".curator/team"
FORMAT = 1
VERDICTS = (Status.PENDING, Status.ACCEPTED, Status.REJECTED)
_NAME_CHARS, _MOST_SESSIONS = 40, 999


class Shared(NamedTuple):
    text: str
    sessions: int
    verdict: Status
    reason: Reason = Reason.NONE


class Teammate(NamedTuple):
    name: str
    lessons: Sequence[Shared]


class Team(NamedTuple):
    members: list[Teammate]
    # Why each file that is skipped could not be read.
    problems: list[str]


def own_mark() -> str:
    """What ends the name of this user's file. Empty until they first share."""
    return locations.first_line(locations.share_mark())


def paths_in(root: Path) -> list[Path]:
    return gate.matching(root, f"{FOLDER}/*.toml")


def is_own(path: Path) -> bool:
    return bool(mark := own_mark()) and path.stem.endswith(f"-{mark}")


def read(root: Path) -> Team:
    """Everyone but the user."""
    team, paths = Team([], []), sorted(path for path in paths_in(root) if not is_own(path))
    if len(paths) > TEAMMATES:
        team.problems.append(f"{FOLDER} has over {TEAMMATES} files, and the rest are skipped.")
    for path in paths[:TEAMMATES]:
        try:
            team.members.append(_parsed(gate.read(path, root, SHARED_BYTES) or b""))
        except CuratorError as error:
            team.problems.append(f"{error} It is skipped.")
        except (ValueError, RecursionError) as error:
            team.problems.append(f"{gate.named(path, root)} is skipped: {one_line(redact(str(error)), 120)}.")
    return team


@lru_cache(maxsize=TEAMMATES)
def _parsed(content: bytes) -> Teammate:
    text = content.decode("utf-8-sig")
    if re.search(r"^<{7} ", text, re.MULTILINE):
        raise ValueError("it has a merge conflict")
    document = tomllib.loads(text)
    name, tables = document.get("name", ""), document.get("lessons", [])
    if document.get("format", FORMAT) != FORMAT:
        raise ValueError("a later release of curator wrote it")
    has_only_others = not tables and document.keys() - {"format", "name", "lessons"}
    if not isinstance(name, str) or not isinstance(tables, list) or not (name or tables) or has_only_others:
        raise ValueError("it has no `name` and `[[lessons]]`, as `curator share` writes them")
    if len(tables) > SHARED_LESSONS:
        raise ValueError(f"it is over the limit of {SHARED_LESSONS} lessons")
    return Teammate(_cleaned(name[:RULE_CHARS], _NAME_CHARS) or "A teammate", tuple(map(_lesson, tables)))


def _lesson(table: Any) -> Shared:
    fields = table if isinstance(table, dict) else {}
    text, sessions, verdict = fields.get("text"), fields.get("sessions", 0), fields.get("verdict", Status.PENDING)
    if not isinstance(text, str) or not 0 < len(text) <= RULE_CHARS:
        raise ValueError(f"each lesson needs a `text` of at most {RULE_CHARS:,} characters")
    if type(sessions) is not int or sessions < 0:
        raise ValueError(f'`sessions` of "{one_line(text, 30)}" is not a count')
    if verdict not in VERDICTS:
        raise ValueError(f'`verdict` of "{one_line(text, 30)}" is not one of {", ".join(VERDICTS)}')
    reason = next((each for each in Reason if each == fields.get("reason")), Reason.NONE)
    return Shared(_cleaned(text, RULE_CHARS), min(sessions, _MOST_SESSIONS), Status(verdict), reason)


def _cleaned(text: str, width: int) -> str:
    return one_line(redact(invisible.removed(text)), width)
