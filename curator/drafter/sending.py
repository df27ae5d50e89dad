"""Putting a question to whichever drafter the config names."""

import os
import tempfile
from pathlib import Path

from curator.base.asking import Answer, Question
from curator.base.processes import output_of, run_bounded
from curator.config.load import Config
from curator.hosts.registry import HOSTS


def send(config: Config, question: Question) -> Answer:
    with tempfile.TemporaryDirectory(prefix="curator-draft-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).resolve()
        if command := config["drafter.command"]:
            program = [os.path.expanduser(command[0]), *command[1:]]
            done = run_bounded(program, question.prompt, question.timeout, scratch, {"CURATOR_DISABLE": "1"})
            return Answer(output_of(done))
        if config["drafter.host"]:
            return HOSTS[config["drafter.host"]].draft(question, scratch)
    from curator.drafter.endpoint import complete  # urllib is slow to load

    return complete(config["drafter.url"], config["drafter.key_env"], question)
