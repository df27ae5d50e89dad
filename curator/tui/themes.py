"""The two themes, and the colours that text is drawn in."""

from dataclasses import dataclass

from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    "dark",
    primary="#8aa9ff",
    secondary="#7fd1c7",
    accent="#e6a6ff",
    success="#7bd88f",
    warning="#f0c674",
    error="#ff7b86",
    foreground="#dfe2ee",
    background="#14151f",
    surface="#1b1d2b",
    panel="#262a3d",
)
LIGHT = Theme(
    "light",
    primary="#2f55c8",
    secondary="#0d7268",
    accent="#8a33b5",
    success="#19732f",
    warning="#8a5a00",
    error="#bd2333",
    foreground="#23263a",
    background="#fbfbfd",
    surface="#f1f2f8",
    panel="#e1e4f0",
    dark=False,
)


@dataclass(frozen=True, slots=True)
class Palette:
    """Rich styles, taken from the current theme."""

    muted: str
    key: str
    good: str
    bad: str
    warning: str
    code: str
    quoted: str
    cursor: str
    added: str
    added_word: str
    removed: str
    removed_word: str

    @classmethod
    def of(cls, variables: dict[str, str]) -> "Palette":
        def colour(name: str, share: float = 1.0) -> str:
            return Color.parse(variables["background"]).blend(Color.parse(variables[name]), share).hex6

        return cls(
            muted=colour("foreground", 0.62),
            key=f"bold {colour('primary')}",
            good=colour("success"),
            bad=colour("error"),
            warning=colour("warning"),
            code=colour("secondary"),
            # Underlined too, for a terminal with no colours.
            quoted=f"bold underline on {colour('warning', 0.2)}",
            cursor=f"on {colour('primary', 0.2)}",
            added=f"on {colour('success', 0.14)}",
            added_word=f"bold on {colour('success', 0.36)}",
            removed=f"on {colour('error', 0.14)}",
            removed_word=f"bold on {colour('error', 0.36)}",
        )
