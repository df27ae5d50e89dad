from argparse import Namespace

from curator.base import clock
from curator.base.errors import UsageError
from curator.base.text import one_line
from curator.cli import shapes
from curator.cli.command import Parser, add_json, command, open_scope, open_to_change
from curator.cli.output import print_json, print_table, say, warn
from curator.memory import remembering
from curator.review.scope import Scope


def add_arguments(parser: Parser) -> None:
    actions = ("list", "search", "pin", "unpin", "forget")
    parser.add_argument("action", nargs="?", choices=actions, default="list", help="what to do")
    parser.add_argument("words", nargs="*", metavar="WORD|ID", help="words to search for, or learnings by id")
    add_json(parser)


@command("memory search docker", "memory forget 3", arguments=add_arguments)
def run(options: Namespace) -> None:
    """List, search, pin and forget learnings."""
    if options.action in ("list", "search"):
        with open_scope(options) as scope:
            _list(scope, " ".join(options.words), options.json)
        return
    if not options.words or not all(word.isdecimal() and len(word) < 18 for word in options.words):
        raise UsageError(f"`memory {options.action}` takes the ids that `curator memory` shows.")
    with open_to_change(options, "change memory") as scope:
        named = [remembering.find(scope.store, scope.project_id, int(word)) for word in options.words]
        for learning in named:
            if options.action == "forget":
                remembering.forget(scope.store, learning)
            else:
                remembering.pin(scope.store, learning, options.action == "pin")
        done = {"forget": "Forgot", "pin": "Pinned", "unpin": "Unpinned"}[options.action]
        if options.json:
            print_json(list(map(shapes.learning, named)))
        else:
            say(*(f"{done} {learning.id}: {one_line(learning.text, 100)}" for learning in named))


def _list(scope: Scope, words: str, as_json: bool) -> None:
    found = remembering.search(scope.store, scope.project_id, words)
    if as_json:
        print_json(list(map(shapes.learning, found)))
    elif found:
        pins = {True: "yes", False: ""}
        rows = ((e.id, e.scope, e.category, e.hits, clock.date(e.last_seen), pins[e.pinned], e.text) for e in found)
        print_table(("ID", "SCOPE", "CATEGORY", "HITS", "SEEN", "PINNED", "LEARNING"), rows)
    else:
        warn("No learning matches." if words else "Memory is empty. `curator learn TEXT --memory-only` adds to it.")
