"""Finding the commands, paths and identifiers that a user typed without backticks."""

from collections.abc import Iterator

from curator.shell.tools import BEFORE_A_SCRIPT, EVERYDAY_PROGRAMS
from curator.signals.instructions.clauses import Clause


def code_ranges(sentence: Clause) -> Iterator[tuple[int, int]]:
    """The runs of tokens that belong in backticks. A tool's bare name is a name, and stays as it is."""
    index = 0
    while index < len(sentence.tokens):
        end = _command_end(sentence, index)
        if end > index + 1 or _is_code(sentence, index):
            yield index, end
        index = end


def _is_code(sentence: Clause, index: int) -> bool:
    token = sentence.tokens[index]
    if token.kind != "name":
        return token.kind == "path"
    spelling = sentence.spelling(token)
    is_brand = spelling.isalpha() and (spelling[0].isupper() or spelling.endswith("OS"))  # GitHub, macOS
    return not is_brand and not sentence.language.matcher.is_a(token, "tool")


def _command_end(sentence: Clause, start: int) -> int:
    tokens, is_a = sentence.tokens, sentence.language.matcher.is_a
    program = tokens[start]
    if program.kind == "code" or not (is_a(program, "program") or sentence.spelling(program).startswith("./")):
        return start + 1
    if program.key in EVERYDAY_PROGRAMS and not (start and is_a(tokens[start - 1], "light_verb")):
        return start + 1
    end = start + 1
    while end < len(tokens):
        token = tokens[end]
        script = tokens[end - 1].key in BEFORE_A_SCRIPT and token.kind == "word" and not is_a(token, "function")
        argument = token.kind in ("name", "path") or token.key == "." or is_a(token, "subcommand")
        if token.kind == "code" or not (argument or (script and token.key.isascii() and token.key != "sure")):
            break
        end += 1
    return end
