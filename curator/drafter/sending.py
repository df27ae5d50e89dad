"""Putting a question to whichever drafter the config names."""

import os
import re

from curator.base import scratch
from curator.base.asking import Answer, Question
from curator.base.errors import CuratorError
from curator.base.processes import output_of, run_bounded
from curator.config.load import Config
from curator.hosts.base import Drafting
from curator.hosts.drafting import NO_CAPTURE
from curator.hosts.registry import HOSTS

_NO_SUCH_MODEL = re.compile(
    r"(?i)(model|deployment).{0,80}not.(available|found|supported|exist)|(invalid|unknown) model"
)


def send(config: Config, question: Question) -> Answer:
    if command := config["drafter.command"]:
        program = [os.path.expanduser(command[0]), *command[1:]]
        with scratch.folder() as folder:
            return Answer(output_of(run_bounded(program, question.prompt, question.timeout, folder, NO_CAPTURE)))
    if config["drafter.host"]:
        return _through(HOSTS[config["drafter.host"]], question)
    from curator.drafter.endpoint import complete  # urllib is slow to load

    return complete(config["drafter.url"], config["drafter.key_env"], question)


def _through(host: Drafting, question: Question) -> Answer:
    """Where the user's plan or provider lacks the default model, the CLI's own choice answers."""
    try:
        with scratch.folder() as folder:
            return host.draft(question._replace(model=question.model or host.default_draft_model()), folder)
    except CuratorError as error:
        if question.model or not _NO_SUCH_MODEL.search(str(error)):
            raise
    with scratch.folder() as folder:
        return host.draft(question, folder)
