"""Characters that an agent reads and a reviewer does not see."""

import re
from collections.abc import Iterator

from curator.audit.finding import Finding, FindingKind
from curator.base import invisible
from curator.base.text import counted, one_line
from curator.guidance.index import GuidanceFile

_NAMED = 4
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f]")


def hidden_text(file: GuidanceFile) -> Iterator[Finding]:
    for number, line in enumerate(file.document.lines, 1):
        if hidden := invisible.hidden_in(line) + "".join(_CONTROL.findall(line)):
            codes = [f"U+{ord(character):04X}" for character in dict.fromkeys(hidden)]
            listed = ", ".join(codes[:_NAMED]) + (", …" if len(codes) > _NAMED else "")
            message = f"It holds {counted(len(hidden), 'invisible character')} ({listed})"
            if spelled := invisible.spelled(hidden):
                message += f", which an agent can read as: {one_line(spelled, 200)}"
            evidence = one_line(invisible.removed(line))
            yield Finding(
                FindingKind.INVISIBLE, file.target, number, f"{message}. Retype the line.", evidence, subject=listed
            )
