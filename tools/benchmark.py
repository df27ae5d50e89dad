"""Every speed figure, as a ratio to a yardstick from the same run: `make benchmark`, or `ARGS="hooks app"` for some."""

import subprocess
import sys

from tools.benchmarks.app import app, queue
from tools.benchmarks.commands import audit, scale, transcripts, year
from tools.benchmarks.hooks import guards, hooks
from tools.benchmarks.turn import turn, worker
from tools.benchmarks.workbench import Figure, bare

GROUPS = {each.__name__: each for each in (hooks, turn, worker, guards, app, queue, scale, transcripts, audit, year)}


def main(names: list[str]) -> None:
    if unknown := set(names) - GROUPS.keys():
        raise SystemExit(f"There is no group {min(unknown)}. They are: {' '.join(GROUPS)}")
    if len(names) == 1:
        for figure in GROUPS[names[0]]():
            print(figure, flush=True)
        return
    print(Figure("a bare interpreter", bare() * 1000, "ms"), flush=True)
    for name in names or GROUPS:  # each in a process of its own, so that none pays for another's memory
        subprocess.run([sys.executable, "-m", "tools.benchmark", name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
