"""The flags with which `accept` and `edit` change a proposal."""

from argparse import Namespace

from curator.base.errors import UsageError
from curator.cli.arguments import Parser, add_ids, add_json
from curator.cli.opening import target_named
from curator.review.deciding import Revision
from curator.workspace import Workspace


def add_revision(parser: Parser) -> None:
    add_ids(parser)
    parser.add_argument("--text", metavar="T", help="this wording instead")
    parser.add_argument("--target", metavar="PATH", help="this file instead")
    parser.add_argument("--section", metavar="TITLE", help="under this heading")
    add_json(parser)


def revision_from(options: Namespace, workspace: Workspace) -> Revision:
    if options.text is not None and len(options.ids) > 1:
        raise UsageError("--text takes one proposal.")
    target = target_named(workspace, options.target) if options.target else None
    return Revision(options.text, target, options.section or None)
