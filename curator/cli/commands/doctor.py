from argparse import Namespace
from dataclasses import asdict

from curator.base import clock
from curator.base.checkout import shown
from curator.base.text import counted
from curator.cli.command import add_json, command, open_scope
from curator.cli.output import print_json, say
from curator.hosts.base import Fault
from curator.setup.diagnosis import HostReport, examine


@command("doctor", arguments=add_json)
def run(options: Namespace) -> int:
    """Prove that capture works and that each host loads the guidance."""
    with open_scope(options, needs_config=False) as scope:
        report = examine(scope.project())
    if options.json:
        fields = asdict(report)
        for host in fields["hosts"]:
            host["last_capture"] = clock.iso(host["last_capture"]) if host["last_capture"] else None
        if last_run := fields["drafter"]["last_run"]:
            last_run |= {name: clock.iso(last_run[name]) if last_run[name] else None for name in ("time", "retry_at")}
        print_json({"ok": report.ok, **fields})
        return int(not report.ok)
    say(f"Project      {shown(report.project)} ({'enabled' if report.enabled else 'not enabled'})")
    say(f"Interpreter  {shown(report.interpreter) or 'none'}")
    say(f"Store        {shown(report.store)}", f"Log          {shown(report.log)}")
    say(*(f"{label:<13}{text}" for label, text in report.drafter.facts()))
    _print_faults(report.faults)
    for each in report.hosts:
        _print_host(each)
    faults = len(report.faults) + sum(len(each.faults) for each in report.hosts)
    say("", f"{counted(faults, 'fault')}." if faults else "No faults.")
    return int(not report.ok)


def _print_host(host: HostReport) -> None:
    hooks = "not registered"
    if host.registered:
        hooks = "registered, allowed to run" if host.approved else "registered, not allowed to run"
        hooks += ", recorded a test prompt" if host.rehearsed else ", failed to record a test prompt"
        hooks += ", with guards" * host.guards
    say("", host.title, f"  Hooks: {hooks}")
    say(f"  Last capture: {clock.local(host.last_capture) if host.last_capture else 'never'}")
    for target, when in host.guidance.items():
        say(f"  Loads {target}: {when}")
    for note in host.notes:
        say(f"  Note: {note}")
    _print_faults(host.faults)


def _print_faults(faults: list[Fault]) -> None:
    for fault in faults:
        say(f"  FAULT: {fault.problem}", f"         {fault.remedy}")
