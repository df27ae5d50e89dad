"""The `curator` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Both cases come before any import: the rest of curator needs POSIX, and a hook cannot afford to load it.
    if os.name == "nt":
        print("curator does not run on native Windows. Install it, and your agent CLI, inside WSL.", file=sys.stderr)
        return 1
    if arguments[:1] == ["hook"] and not {"-h", "--help"} & set(arguments):
        from curator.base.resources import hook_command

        # Nor is it parsed: argparse's exit code 2 would make a host drop the user's prompt.
        os.execv(sys.executable, [*hook_command(), *arguments[1:]])
    # A command makes many objects and next to no garbage. Looking for it, and again at exit, costs a sixth.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    import signal  # only now, since a shared hook has no use for it

    # While modules load there is nothing to finish, and an interrupt would surface as any kind of error.
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from curator.cli.running import run_command

    signal.signal(signal.SIGINT, on_interrupt)
    return run_command(arguments)
