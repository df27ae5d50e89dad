"""Every configuration key: its type, its default, and whether a repository may set it."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple

from curator.base.errors import CuratorError
from curator.base.gate import PAGE_SUFFIXES
from curator.base.limits import PRIME_CHARS
from curator.hosts.registry import DRAFTERS

KEY_BINDINGS = "keys."
DRAFTER_KINDS = ("drafter.host", "drafter.url", "drafter.command")
AGENT_PROSE = "drafter.agent_prose"
REQUEST_CHARS = (8_000, 400_000)
_LONGEST_PATH = 200


class Policy(StrEnum):
    REVIEW = "review"  # agents may propose, and a person decides
    HUMANS = "humans"  # only a person proposes
    AUTO = "auto"  # what is confirmed is written unasked


class Key(NamedTuple):
    name: str
    default: Any
    help: str
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    # A repository's own file is not trusted with anything that spends quota, runs a program or writes unasked.
    user_only: bool = False
    rule: tuple[Callable[[str], bool], str] | None = None


def _is_inside(path: str) -> bool:
    """It is written into guidance as it stands, as in `@docs/agents.md`, so it holds nothing but a path."""
    is_plain = path.isprintable() and path == path.strip() and not set(path) & set("\\`<>@")
    is_relative = not path.startswith(("/", "~")) and not {"..", ".git"} & set(path.lower().split("/"))
    return 0 < len(path) <= _LONGEST_PATH and is_plain and is_relative


_FOLDER = (_is_inside, "a plain relative path inside the project")
_PAGE = (lambda path: _is_inside(path) and path.lower().endswith(PAGE_SUFFIXES), f"{_FOLDER[1]} that ends in .md")
_URL = (lambda url: not url or url.startswith(("http://", "https://")), "a URL that starts with http:// or https://")
_VARIABLE = (
    lambda name: not name or (name.isidentifier() and name.isupper()),
    "the name of a variable, such as OPENAI_API_KEY",
)
_SHARE = (0.0, 1.0)

KEYS = {
    key.name: key
    for key in (
        Key("policy", "review", "who may propose and write", choices=tuple(map(str, Policy)), user_only=True),
        Key("prime", True, "put prime into the model's context when a session starts"),
        Key("prime_extras.evaluation", False, "add a line on recent sessions and the queue to prime"),
        Key("prime_extras.knowledge", False, "add the kinds of recent work to prime"),
        Key("thresholds.lift", 0.75, "a proposal, and its session, is `high` from this probability", bounds=_SHARE),
        Key("thresholds.lower", 0.4, "a proposal, and its session, is `review` under this probability", bounds=_SHARE),
        Key("thresholds.fold", 0.15, "proposals under this probability are folded away", bounds=_SHARE),
        Key("thresholds.stale_days", 30, "days until a review-tier proposal seen once is folded", bounds=(1, 3650)),
        Key("targets.root", "AGENTS.md", "the main guidance file; if unset, any that is in use", rule=_PAGE),
        Key("targets.docs", "docs", "the folder for pages with depth", rule=_FOLDER),
        Key("budgets.lines", 200, "lines that the main guidance file should stay within", bounds=(10, 100_000)),
        Key("budgets.prime", PRIME_CHARS, "characters of prime", bounds=(1_000, PRIME_CHARS)),
        Key("audit.ignore", [], "findings to silence: each a kind, a glob, or `kind:glob`"),
        Key("auto.daily_cap", 5, "automatic writes in 24 hours, per project", bounds=(0, 100), user_only=True),
        Key("drafter.host", "", "draft with this agent CLI", choices=("", *DRAFTERS), user_only=True),
        Key("drafter.url", "", "draft with this OpenAI-compatible base URL", user_only=True, rule=_URL),
        Key("drafter.key_env", "", "the variable that holds the endpoint's key", user_only=True, rule=_VARIABLE),
        Key("drafter.command", [], "draft with this program: prompt on stdin, reply on stdout", user_only=True),
        Key("drafter.model", "", "the model to ask the CLI or the endpoint for", user_only=True),
        Key(AGENT_PROSE, False, "also send the drafter what the agent said and noted", user_only=True),
        Key("drafter.request_chars", 80_000, "characters in one request", bounds=REQUEST_CHARS, user_only=True),
        Key("drafter.timeout", 300.0, "seconds to wait for one reply", bounds=(0.1, 3600), user_only=True),
        Key("drafter.daily_calls", 20, "background calls in 24 hours", bounds=(0, 1000), user_only=True),
        Key("drafter.daily_tokens", 300_000, "background tokens in 24 hours", bounds=(0, 50_000_000), user_only=True),
        Key("app.theme", "", "the review app's theme; empty for the default", user_only=True),
    )
}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", list: "a list of strings"}


def find_key(name: str) -> Key:
    if name.startswith(KEY_BINDINGS) and name != KEY_BINDINGS:
        return Key(name, "", "the keys for this action in the review app", user_only=True)
    if name not in KEYS:
        raise CuratorError(f"there is no key `{name}`. {suggest(name, list(KEYS))}")
    return KEYS[name]


def check_value(key: Key, value: Any) -> None:
    kind = type(key.default)
    fits = type(value) is kind or (kind is float and type(value) is int)
    if not fits or (kind is list and not all(isinstance(word, str) for word in value)):
        raise CuratorError(f"`{key.name}` must be {_KINDS[kind]}, not {value!r}.")
    if key.choices and value not in key.choices:
        choices = [choice for choice in key.choices if choice]
        takes = f"it takes {', '.join(choices)}. {suggest(value, choices)}"
        raise CuratorError(f"`{key.name}` cannot be {value!r}; {takes}")
    if key.bounds and not key.bounds[0] <= value <= key.bounds[1]:
        raise CuratorError(f"`{key.name}` must be from {key.bounds[0]:.10g} to {key.bounds[1]:.10g}, not {value!r}.")
    if key.rule and not key.rule[0](value):
        # The value is not repeated: somebody may have pasted a key where its variable's name belongs.
        raise CuratorError(f"`{key.name}` must be {key.rule[1]}.")


def suggest(wrong: str, right: list[str]) -> str:
    from difflib import SequenceMatcher  # every turn loads this module

    def closeness(name: str) -> float:
        forms = (name, name.rpartition(".")[2])
        return max(SequenceMatcher(None, wrong.lower()[:80], form).ratio() for form in forms)

    return f"Did you mean `{max(right, key=closeness)}`?"
