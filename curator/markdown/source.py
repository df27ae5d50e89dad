"""A text file as whole lines, and the two habits that would otherwise make its first and last line special."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

BOM = "\ufeff"


def split_lines(text: str) -> list[str]:
    # str.splitlines would also split on a form feed or U+2028, which Markdown does not.
    return io.StringIO(text, newline="").readlines()


@dataclass(frozen=True)
class Source:
    """`text` has no byte order mark, and each of its lines has an ending."""

    text: str
    newline: str = "\n"
    bom: bool = False
    # The file has no final newline.
    open_ended: bool = False

    @classmethod
    def decode(cls, content: bytes, errors: str = "strict") -> "Source":
        whole = content.decode(errors=errors)
        text = whole.removeprefix(BOM)
        pairs = text.count("\r\n")
        counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
        newline = max(counts, key=counts.__getitem__)
        open_ended = bool(text) and text[-1] not in "\r\n"
        return cls(text + newline if open_ended else text, newline, whole != text, open_ended)

    def encode(self) -> bytes:
        text = self.text.removesuffix("\n").removesuffix("\r") if self.open_ended else self.text
        return (BOM + text if self.bom else text).encode(errors="surrogateescape")

    def holding(self, text: str) -> "Source":
        return replace(self, text=text)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each line starts, and then where the text ends."""
        return [0, *accumulate(map(len, self.lines))]
