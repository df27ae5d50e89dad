import time

import pytest

from curator.redaction import tables
from curator.redaction.redact import _compiled
from curator.redaction.secret_patterns import PATTERNS


def seconds(pattern, text):
    regex = _compiled(pattern.regex)
    started = time.process_time()
    for match in regex.finditer(text):
        pattern.is_secret(match[match.lastindex or 0], match)
    return time.process_time() - started


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
def test_a_pattern_takes_linear_time_on_repeats_of_its_own_beginning(pattern):
    lead = pattern.sample.partition("{}")[0]
    for piece in {lead, lead[:-1], "aB", pattern.gates[0], pattern.gates[0] + "-"} - {""}:
        short, long = (lead + piece * (size // len(piece)) for size in (1_500, 12_000))
        assert seconds(pattern, long) < 24 * seconds(pattern, short) + 0.05, piece


def test_a_wide_and_long_table_takes_linear_time():
    started = time.process_time()
    assert not list(tables.secret_cells("password," * 5_000 + "\n" + "a,b\n" * 5_000))
    assert time.process_time() - started < 1
