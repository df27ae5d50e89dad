"""What a reader did not understand, in words, and whether it shows that a host's format has changed."""

from collections import Counter
from collections.abc import Sequence

from curator.base.records import Session
from curator.base.text import counted

# A crash tears a record now and then, and hosts add harmless kinds with most releases.
_WORRYING_SHARE, _FEWEST_MALFORMED = 0.1, 3
_KINDS_NAMED = 3


class Unread:
    def __init__(self, sessions: Sequence[Session]) -> None:
        tallies = [session.cursor.get("info", {}) for session in sessions]
        self.records = sum(tally.get("records", 0) for tally in tallies)
        self.malformed = sum(tally.get("malformed", 0) for tally in tallies)
        self.unknown = sum((Counter(tally.get("unknown")) for tally in tallies), Counter[str]())
        self.count = self.malformed + self.unknown.total()
        self._has_prompts = any(session.prompts > session.stand_ins for session in sessions)
        self._has_commands = any(session.commands for session in sessions)

    def __bool__(self) -> bool:
        return bool(self.count)

    @property
    def shows_a_new_format(self) -> bool:
        worrying = _WORRYING_SHARE * self.records
        if self.malformed >= max(worrying, _FEWEST_MALFORMED):
            return True
        return bool(self) and (not self._has_prompts or (not self._has_commands and self.count >= max(worrying, 2)))

    def __str__(self) -> str:
        kinds = ", ".join(kind for kind, _ in self.unknown.most_common(_KINDS_NAMED))
        parts = [f"{self.malformed:,} malformed"] if self.malformed else []
        parts += [f"{self.unknown.total():,} of unknown kinds, such as {kinds}"] if kinds else []
        return f"{self.count:,} of {counted(self.records, 'record')} could not be read ({'; '.join(parts)})"
