from argparse import Namespace

from curator.base.errors import UsageError
from curator.cli.command import Parser, add_ids, add_json, command, open_to_change, target_named
from curator.cli.output import print_proposal, print_written
from curator.review import deciding, merging


def add_arguments(parser: Parser) -> None:
    add_ids(parser)
    parser.add_argument(
        "--text",
        metavar="T",
        help="the wording; otherwise the best of theirs, or with --into the rule and then the proposal",
    )
    parser.add_argument("--into", metavar="FILE:LINE", help="rewrite this existing rule instead")
    add_json(parser)


@command("merge 4f9a1c b20e77", "merge 4f9a1c --into AGENTS.md:12", arguments=add_arguments)
def run(options: Namespace) -> None:
    """Make several proposals one, or merge one into an existing rule."""
    name, _, line = (options.into or "").rpartition(":")
    if options.into is not None and (not name or not line.isdecimal() or len(options.ids) > 1):
        raise UsageError("--into takes one proposal and FILE:LINE, such as AGENTS.md:12.")
    if options.into is None and len(options.ids) < 2:
        raise UsageError("Name two or more proposals, or one with --into FILE:LINE.")
    with open_to_change(options, "merge proposals") as scope:
        named = deciding.named(scope, options.ids)
        workspace, first = named[0]
        if options.into:
            rule = workspace.guidance.rule_at(target_named(workspace, name), int(line))
            decision, plan = deciding.accept(workspace, first.id, merging.into_rule(first, rule, options.text))
            print_written(workspace, decision, plan, options.json)
        else:
            whole = merging.merge(workspace, [proposal for _, proposal in named], options.text)
            print_proposal(scope, whole, options.json)
