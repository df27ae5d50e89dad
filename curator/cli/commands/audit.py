from argparse import SUPPRESS, Namespace
from collections import Counter
from collections.abc import Callable

from curator.audit import cleanup, silencing
from curator.audit.finding import Finding, FindingKind, Level
from curator.base import gate
from curator.base.checkout import git
from curator.base.errors import CuratorError, UsageError
from curator.base.records import Status
from curator.base.text import counted
from curator.cli.command import Parser, add_json, command, open_scope, reply_in, require_person, working_folder
from curator.cli.findings import FORMATS, Shown
from curator.cli.output import say, warn
from curator.review import policy
from curator.workspace import Workspace


def add_arguments(parser: Parser) -> None:
    add_json(parser)
    parser.add_argument("--format", choices=list(FORMATS), help="github annotates a pull request")
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--check", action="store_true", help="queue nothing, and exit 1 on any proven finding")
    way.add_argument("--write-baseline", action="store_true", help="let today's findings pass from now on")
    way.add_argument(
        "--semantic", action="store_true", default=SUPPRESS, help="ask the drafter what to merge, cut or move"
    )
    parser.add_argument("--silenced", action="store_true", help="list what is silenced or in the baseline instead")
    by_hand = parser.add_mutually_exclusive_group()
    by_hand.add_argument("--print", action="store_true", help="with --semantic: print the request, for any agent")
    by_hand.add_argument("--reply", metavar="FILE", help="with --semantic: take the answer to it; - for stdin")


@command(
    "audit", "audit --check --format github", "audit --write-baseline", "audit --semantic", arguments=add_arguments
)
def run(options: Namespace) -> int:
    """Find stale, duplicate, contradictory or oversize guidance."""
    if (options.print or options.reply is not None) and not options.semantic:
        raise UsageError("--print and --reply go with --semantic.")
    show = FORMATS[options.format or ("json" if options.json else "text")]
    if options.write_baseline:
        _write_baseline()
    elif options.silenced:
        audited = cleanup.findings_in(working_folder())
        show([(finding, None) for finding in (*audited.silenced, *audited.in_baseline)])
    elif options.check:
        audited = cleanup.findings_in(working_folder())
        show(shown := [(finding, None) for finding in audited.findings])
        _conclude(audited, shown, show is FORMATS["json"])
        return int(any(finding.is_proven for finding in audited.findings))
    else:
        with open_scope(options) as scope:
            _audit(scope.project(), options, show)
    return 0


def _audit(workspace: Workspace, options: Namespace, show: Callable[[Shown], None]) -> None:
    if options.print:
        from curator.drafter import tidying

        say(tidying.request(workspace).text)
        return
    advice = _advice(workspace, options) if options.semantic else []
    audited = cleanup.findings_of(workspace)
    queued = cleanup.queue_fixes(workspace, audited.findings)
    ids = [each.id if each and each.status == Status.PENDING else None for each in queued]
    show(shown := [*zip(audited.findings, ids, strict=True), *advice])
    _conclude(audited, shown, show is FORMATS["json"])


def _advice(workspace: Workspace, options: Namespace) -> Shown:
    from curator.drafter import calls, tidying  # CI has no need of the drafter

    asked = tidying.request(workspace)
    if options.reply is not None:
        policy.require_may_propose(workspace.config)
        advice, dropped = tidying.take_reply(workspace, asked, reply_in(options.reply))
    elif workspace.config.has_drafter:
        warn(f"The drafter is reading {counted(len(asked.files), 'file')}, in one call.")
        advice, dropped = tidying.ask(workspace, asked)
    else:
        raise CuratorError(f"{calls.HOW_TO_SET} Or let any agent answer `curator audit --semantic --print`.")
    if asked.left_out:
        warn(
            f"Warning: one request had no room for all of {', '.join(asked.left_out[:5])}. See `drafter.request_chars`."
        )
    for reason in dropped:
        warn(f"Warning: {reason}")
    shown = []
    for why, (first, *others), proposal in advice:
        message = why + "".join(f" See also {each.target}:{each.line}." for each in others[:1])
        finding = Finding(FindingKind.SEMANTIC, first.target, first.line, message, first.text, is_proven=False)
        shown.append((finding, proposal.id if proposal else None))
    return shown


def _write_baseline() -> None:
    require_person("let the audit's findings pass")
    audited = cleanup.findings_in(working_folder())
    gate.write(silencing.new_baseline(audited))
    if count := len(audited.findings) + len(audited.in_baseline):
        say(f"{silencing.BASELINE} holds {counted(count, 'finding')}. Commit it, and only new ones are reported.")
    else:
        say("There is no finding, so no baseline is needed.")


def _conclude(audited: silencing.Audited, shown: Shown, is_quiet: bool) -> None:
    for warning in audited.warnings:
        warn(f"Warning: {warning}")
    if is_quiet:
        return
    levels, fixes = Counter(finding.level for finding, _ in shown), len({id_ for _, id_ in shown if id_})
    counts = [counted(levels[level], level) for level in Level if levels[level]]
    parts = [f"{' and '.join(counts)}." if counts else "Nothing is stale."]
    if hidden := len(audited.silenced) + len(audited.in_baseline):
        parts = [parts[0] if counts else "Nothing new is stale.", f"{hidden} silenced; `--silenced` lists them."]
    if fixes:
        parts.append(f"{counted(fixes, 'fix', 'fixes')} queued: run `curator` to review.")
    if git(audited.root, "rev-parse", "--is-shallow-repository") == "true\n":
        parts.append("This clone is shallow, so most renames and deletions go unseen.")
    warn(" ".join(parts))
