from argparse import SUPPRESS, Namespace

from curator.base.errors import CuratorError, UsageError
from curator.base.state_files import home
from curator.base.text import counted
from curator.cli.command import Parser, add_listing, command, open_scope, positive, reply_in
from curator.cli.drafter_setup import WITHOUT_PROSE, offer_drafter
from curator.cli.output import is_interactive, print_json, progress_bar, say, warn
from curator.config.keys import Policy
from curator.drafter import calls, consent, handover, pricing, reading
from curator.drafter.answers import Findings
from curator.drafter.tokens import cost
from curator.review import learning, policy
from curator.review.scope import Scope
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--limit", type=positive, metavar="N", default=SUPPRESS, help="only the newest N unread sessions"
    )
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--dry-run", action="store_true", help="give the price in calls and tokens, and send nothing")
    way.add_argument("--print", action="store_true", help="print the next request, for any agent to answer")
    way.add_argument("--reply", metavar="FILE", help="take the answer to that request; - for stdin")
    add_listing(parser)


@command("draft --dry-run", "draft --limit 20", "draft --print", "draft --reply answer.json", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Have the drafter read the unread sessions, and propose their lessons."""
    if options.all and (options.print or options.reply is not None):
        raise UsageError("A request is about one project, so --print and --reply do not go with --all.")
    reply = None if options.reply is None else reply_in(options.reply)
    try:
        return _draft(options, reply)
    except (OSError, StoreFailure) as error:
        if learning.is_sandboxed(error):
            remedy = "Ask the user to let this run outside the sandbox."
            raise CuratorError(f"{home()} is out of reach. {remedy}") from error
        raise


def _draft(options: Namespace, reply: str | None) -> int:
    with open_scope(options) as scope:
        if options.print:
            _print_request(scope.project(), options)
        elif reply is not None:
            _report([scope.project()], handover.take_reply(scope.project(), reply), None, options.json)
        elif options.dry_run:
            _print_price(_projects(scope, options), options)
        else:
            return _read(_projects(scope, options), options)
    return 0


def _projects(scope: Scope, options: Namespace) -> list[Workspace]:
    return [each for each in scope.workspaces() if each.root.is_dir()] if options.all else [scope.project()]


def _print_request(workspace: Workspace, options: Namespace) -> None:
    request = handover.next_request(workspace, options.limit)
    if options.json:
        print_json({"request": request})
    elif request:
        say(request)
    if not request:
        warn("Every session is read.")
    elif workspace.config.policy == Policy.HUMANS:
        warn('The policy is "humans", so a reply to this will be refused.')
    elif not workspace.config.reads_prose:
        warn(WITHOUT_PROSE)


def _print_price(workspaces: list[Workspace], options: Namespace) -> None:
    wanted = [(each, reading.unread_ids(each, options.limit)) for each in workspaces]
    with progress_bar("Measuring", sum(len(ids) for _, ids in wanted)) as advance:
        price = pricing.total([pricing.price_of(each, ids, progress=advance) for each, ids in wanted])
    if options.json:
        print_json(price._asdict())
    else:
        say(f"Reading {counted(price.sessions, 'session')} would take {price.cost}. Nothing was sent.")


def _read(workspaces: list[Workspace], options: Namespace) -> int:
    if len(workspaces) == 1 and is_interactive() and not options.json and not policy.is_agent():
        (only,) = workspaces
        if consent.is_needed(only.config) and consent.choices(only):
            offer_drafter(only)
    drafted = [each for each in workspaces if each.config.has_drafter]
    if not drafted:
        raise CuratorError(f"{calls.HOW_TO_SET} Or let any agent answer `curator draft --print`.")
    if not all(each.config.reads_prose or consent.is_settled(each.config) for each in drafted):
        warn(WITHOUT_PROSE)
    wanted = [(each, reading.unread_ids(each, options.limit)) for each in drafted]
    with progress_bar("Reading sessions", sum(len(ids) for _, ids in wanted)) as advance:
        work = reading.Run(progress=advance)
        for workspace, ids in wanted:
            reading.read(workspace, ids, work)
            policy.apply_confirmed(Workspace(workspace.store, workspace.project))
    _report(drafted, work.findings, work, options.json)
    if work.failure:
        warn(f"curator: The drafter failed, and nothing was lost: {work.failure}")
    return int(bool(work.failure))


def _report(workspaces: list[Workspace], findings: Findings, work: reading.Run | None, as_json: bool) -> None:
    unread, spent = sum(len(reading.unread_ids(each)) for each in workspaces), work or reading.Run()
    if as_json:
        ids = {"proposals": sorted(findings.queued), "passed_over": sorted(findings.passed_over)}
        price = {"calls": spent.calls, "tokens": spent.tokens, "dollars": round(spent.dollars, 4)}
        counts = {"sessions": findings.sessions, "unread": unread, "dropped": findings.unfounded}
        print_json({**counts, **ids, **price, "failure": spent.failure})
        return
    if spent.failure and not findings.sessions and not findings.queued:
        return
    say(*findings.sentences() if findings.sessions or spent.calls or work is None else ["There was nothing to read."])
    if spent.calls:
        say(f"It took {cost(spent.calls, spent.tokens, spent.dollars)}.")
    if unread:
        say(f"{counted(unread, 'session')} still unread; run `curator draft{'' if work else ' --print'}` to go on.")
    elif findings.queued:
        say("Run `curator` to review.")
