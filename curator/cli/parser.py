"""Every command and its flags. The help, the reference and shell completion all come from here."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from curator import __version__

REASONS = ("one-off", "wrong", "vague", "covered")

HOST_NAMES = ("copilot", "claude", "codex", "gemini")
Parser = argparse.ArgumentParser


@dataclass(frozen=True, slots=True)
class Command:
    # The module in `commands`, and its function.
    run: str
    summary: str
    examples: tuple[str, ...]
    arguments: Callable[[Parser], None] = lambda parser: None


def _flag(parser: Parser, name: str, purpose: str) -> None:
    parser.add_argument(name, action="store_true", help=purpose)


def _json(parser: Parser) -> None:
    # A flag given before the command's name must not be reset by the command's own default.
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")


def _all(parser: Parser) -> None:
    parser.add_argument("--all", action="store_true", default=argparse.SUPPRESS, help="cover every project")


def _listing(parser: Parser) -> None:
    _json(parser)
    _all(parser)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _eval(parser: Parser) -> None:
    _listing(parser)
    for names, purpose in (
        (["--record-outcomes"], "record evaluations, follow accepted rules in git, and refit calibration"),
        (["--semantic"], "have the drafter score and word lessons, and look for missed ones"),
        (["--synthesise", "--synthesize"], "find patterns among weak signals"),
    ):
        parser.add_argument(*names, action="store_true", default=argparse.SUPPRESS, help=purpose)
    parser.add_argument(
        "--limit", type=_positive, metavar="N", default=argparse.SUPPRESS, help="only the newest N sessions"
    )


def _init(parser: Parser) -> None:
    either = argparse.BooleanOptionalAction
    parser.add_argument("--host", action="append", choices=HOST_NAMES, help="this host, installed or not; repeatable")
    _flag(parser, "--shared", "also write project hooks that a team can commit")
    parser.add_argument("--reflect", action=either, help="ask the agent for one more turn after a lesson")
    parser.add_argument("--store", action=either, help="with --no-store, keep only what `learn` submits")
    parser.add_argument("--import", action="store_true", dest="imports", help="import this project's history too")
    parser.add_argument("--drafter", choices=HOST_NAMES, help="let this CLI word proposals; it spends your quota")
    parser.add_argument("--yes", "-y", action="store_true", help="confirm the hooks and files")


def _import(parser: Parser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="transcripts or folders; by default, each host's history"
    )


def _show(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", help="a proposal's or a session's id, or its start")
    _json(parser)


def _explain(parser: Parser) -> None:
    parser.add_argument("text", metavar="TEXT", help="a prompt")
    _json(parser)


def _ids(parser: Parser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="proposals, by id")


def _revision(parser: Parser) -> None:
    _ids(parser)
    parser.add_argument("--text", metavar="T", help="this wording instead")
    parser.add_argument("--target", metavar="PATH", help="this file instead")
    parser.add_argument("--section", metavar="TITLE", help="under this heading")
    _json(parser)


def _reject(parser: Parser) -> None:
    _ids(parser)
    parser.add_argument("--reason", choices=REASONS, default="", help="why")


def _merge(parser: Parser) -> None:
    _ids(parser)
    parser.add_argument("--text", metavar="T", help="the combined wording")
    parser.add_argument("--into", metavar="FILE:LINE", help="rewrite this existing rule instead")
    _json(parser)


def _undo(parser: Parser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="the proposal; by default, the last decided")
    _all(parser)


def _learn(parser: Parser) -> None:
    from curator.review.submission import add_arguments

    add_arguments(parser)


def _propose(parser: Parser) -> None:
    parser.add_argument("session", metavar="SESSION", help="a session's id")
    parser.add_argument("number", type=_positive, metavar="N", help="the prompt's number in `curator show SESSION`")
    _json(parser)


def _memory(parser: Parser) -> None:
    parser.add_argument(
        "action", nargs="?", choices=("list", "search", "pin", "unpin", "forget"), default="list", help="what to do"
    )
    parser.add_argument("words", nargs="*", metavar="WORD|ID", help="words to search for, or learnings by id")
    _json(parser)


def _rules(parser: Parser) -> None:
    _listing(parser)
    parser.add_argument("--propose", metavar="ID", help="queue the move or rewording that this rule is offered")


def _audit(parser: Parser) -> None:
    _json(parser)
    _flag(parser, "--check", "queue nothing, and exit 1 on any finding")


def _calibration(parser: Parser) -> None:
    _json(parser)
    _flag(parser, "--reset", "stop counting the decisions made so far")


def _config(parser: Parser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="nothing, KEY, `set KEY VALUE` or `unset KEY`")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--project", action="store_true", help="in your own config, for this project alone")
    where.add_argument("--repository", action="store_true", help="in this repository's .curator.toml")
    _json(parser)


def _erase(parser: Parser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("session", nargs="?", metavar="SESSION", help="a session's id")
    what.add_argument(
        "--project", nargs="?", const=".", metavar="PATH", help="this project, or the one that was at PATH"
    )
    parser.add_argument("--yes", "-y", action="store_true", help="confirm erasing a project")


def _uninstall(parser: Parser) -> None:
    _flag(parser, "--shared", "also remove this project's committed hooks")


def _hook(parser: Parser) -> None:
    parser.add_argument("host", choices=HOST_NAMES, help="the host that calls")
    parser.add_argument("event", choices=("start", "prompt", "stop", "end"), help="what happened")
    _flag(parser, "--shared", "called from a project's committed hooks")
    _flag(parser, "--plugin", "called from the plugin")


def _completion(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="your shell")


COMMANDS = {
    "demo": Command("app:demo", "open the review app on sample sessions, in a throw-away repository", ("demo",)),
    "init": Command(
        "setup:init",
        "enable this project, register hooks and create missing guidance",
        ("init", "init --host claude --reflect --yes"),
        _init,
    ),
    "doctor": Command(
        "doctor:doctor", "prove that capture works and that each host loads the guidance", ("doctor",), _json
    ),
    "import": Command(
        "importing:import_", "read existing transcripts", ("import", "import ~/.codex/sessions"), _import
    ),
    "list": Command(
        "reading:list_", "list the pending proposals, in queue order", ("list", "list --all --json"), _listing
    ),
    "sessions": Command("reading:sessions", "list the sessions, newest first", ("sessions",), _listing),
    "show": Command("reading:show", "show a proposal, or a session's record", ("show 4f9a1c",), _show),
    "explain": Command(
        "explain:explain", "say why a prompt is or is not an instruction", ("explain 'no, we use pnpm here'",), _explain
    ),
    "accept": Command(
        "deciding:accept",
        "write a proposal into its file",
        ("accept 4f9a1c", "accept 4f9a1c --target docs/testing.md"),
        _revision,
    ),
    "edit": Command(
        "deciding:edit",
        "change a proposal's text or target, and leave it pending",
        ("edit 4f9a1c --text 'Use pnpm.'",),
        _revision,
    ),
    "reject": Command(
        "deciding:reject", "keep a proposal away, even reworded", ("reject 4f9a1c --reason one-off",), _reject
    ),
    "merge": Command(
        "deciding:merge",
        "make several proposals one, or merge one into an existing rule",
        ("merge 4f9a1c b20e77", "merge 4f9a1c --into AGENTS.md:12"),
        _merge,
    ),
    "keep": Command("deciding:keep", "keep a proposal in memory, and off the queue", ("keep 4f9a1c",), _ids),
    "undo": Command("deciding:undo", "take a decision back", ("undo", "undo 4f9a1c"), _undo),
    "history": Command("reading:history", "list past decisions", ("history",), _listing),
    "learn": Command(
        "learning:learn",
        "add a learning, or correct existing guidance",
        ("learn 'Keep prices in cents.'", "learn 'Run `make check`.' --replaces 'Run `make test`.'"),
        _learn,
    ),
    "propose": Command(
        "learning:propose", "make one of a session's prompts a proposal", ("propose 0eb7c13a 2",), _propose
    ),
    "memory": Command(
        "memory:memory", "list, search, pin and forget learnings", ("memory search docker", "memory forget 3"), _memory
    ),
    "prime": Command("reading:prime", "print the context that the next session starts with", ("prime",)),
    "rules": Command("rules:rules", "say whether each accepted rule worked", ("rules",), _rules),
    "audit": Command(
        "rules:audit", "find stale, duplicate, contradictory or oversize guidance", ("audit", "audit --check"), _audit
    ),
    "eval": Command(
        "evaluating:evaluate",
        "score the sessions; its flags also work directly on `curator`",
        ("eval --limit 20", "--record-outcomes"),
        _eval,
    ),
    "calibration": Command(
        "evaluating:calibration", "show what your decisions have taught the queue", ("calibration",), _calibration
    ),
    "config": Command(
        "config:config", "show and set configuration", ("config", "config set policy humans --project"), _config
    ),
    "erase": Command(
        "memory:erase",
        "erase a session or a project from the store, for good",
        ("erase 0eb7c13a", "erase --project --yes"),
        _erase,
    ),
    "disable": Command("setup:disable", "stop capture in this project", ("disable",)),
    "uninstall": Command(
        "setup:uninstall",
        "remove curator's hooks and skill from every host; the store stays",
        ("uninstall",),
        _uninstall,
    ),
    "completion": Command(
        "completion:completion", "print a shell's completion script", ("completion bash",), _completion
    ),
    "hook": Command("", "what a host runs, with its payload on stdin", ("hook claude start",), _hook),
}

_DESCRIPTION = (
    "Turns the corrections you give coding agents into small, reviewed edits of AGENTS.md.\n"
    "With no command, it opens the review app."
)


def command_parser(name: str, make: Callable[..., Parser] = Parser, **details: object) -> Parser:
    command = COMMANDS[name]
    description = f"{command.summary[0].upper()}{command.summary[1:]}."
    parser = make(prog=f"curator {name}", description=description, **_layout(command.examples), **details)
    command.arguments(parser)
    parser.set_defaults(run=command.run)
    return parser


def build_parser(arguments: Sequence[str] = ("--help",)) -> Parser:
    """Building every command's flags takes longer than most commands, so only those that `arguments` need are built."""
    wanted = [] if set(arguments) <= {"--all", "--json"} else arguments[:1] if arguments[0] in COMMANDS else None
    parser = Parser(prog="curator", description=_DESCRIPTION, **_layout(("init", "", "list --json")))
    parser.add_argument("--version", action="version", version=f"curator {__version__}")
    _eval(parser)
    parser.set_defaults(
        run="app:review", json=False, all=False, record_outcomes=False, semantic=False, synthesise=False, limit=None
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS if wanted is None else wanted:
        command_parser(
            name, lambda name=name, **details: commands.add_parser(name, **details), help=COMMANDS[name].summary
        )
    return parser


def _layout(examples: tuple[str, ...]) -> dict[str, Any]:
    epilog = "examples:\n" + "\n".join(f"  curator {example}".rstrip() for example in examples)
    return {"epilog": epilog, "formatter_class": argparse.RawDescriptionHelpFormatter}
