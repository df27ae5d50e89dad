"""Whether a file speaks of this project as it is today."""

import posixpath
import re
from itertools import accumulate

from curator.audit.tree import Tree
from curator.guidance.discovery import SKILL_FOLDERS
from curator.guidance.index import GuidanceFile

DATE = r"(?<!\d)(?:19|20)\d\d[-_./]?(?:0[1-9]|1[0-2])[-_./]?(?:[0-2]\d|3[01])(?!\d)"
# Such a page tells of the past or the future, where paths need not be today's.
_RECORD = re.compile(
    r"(?:^|/)(?:(?:adrs?|decisions|plans|rfcs?|releases|archived?|specs|proposals|research|post-?mortems)/|"
    r"(?:rfc|adr|plan)[-_]|(?:breaking-)?change(?:log|s\.)|history\.|release.notes|roadmap|backlog|"
    rf"(?:migration|upgrade).guide|migrating|upgrading)|{DATE}",
    re.IGNORECASE,
)
_DATED = re.compile(rf"^(?:date|created)\w*:.*{DATE}", re.MULTILINE | re.IGNORECASE)
_SAMPLES = re.compile(r"(?:^|/)(?:examples?|samples?|assets|demos?|(?:__)?fixtures?(?:__)?|testdata|templates?)/", re.I)


def is_a_record(file: GuidanceFile) -> bool:
    return file.kind == "page" and bool(_RECORD.search(file.target) or _DATED.search(file.document.front_matter))


def is_of_a_skill(tree: Tree, file: GuidanceFile) -> bool:
    """The skill itself, or one of its pages."""
    folders = accumulate(file.target.split("/")[:-1], posixpath.join)
    return file.kind == "skill" or (file.kind == "page" and any(tree.has(f"{each}/SKILL.md") for each in folders))


def is_for_other_projects(tree: Tree, file: GuidanceFile) -> bool:
    """A sample, or a skill that the project ships and does not itself load. Its paths are those of its users."""
    is_shipped = is_of_a_skill(tree, file) and not any(f"/{folder}/" in f"/{file.target}" for folder in SKILL_FOLDERS)
    return is_shipped or bool(_SAMPLES.search(file.target))
