"""Tokens are put together as the tests run, so that no scanner finds one in this file."""

import pytest

from curator.redaction.redact import REDACTED, redact
from curator.redaction.vendor_tokens import PREFIXES

RUN = "madeUp7Hq2Wd9Xc4" + "Zq81KfRt5LbN0sVy" + "Gj3PwTm6"
HEX = "3f786850e387550f" * 2


@pytest.mark.parametrize("prefix", "|".join(PREFIXES.values()).split("|"))
@pytest.mark.parametrize("run", [RUN, HEX, f"{RUN[:20]}+/{RUN[20:]}=="])
def test_a_listed_prefix_goes_with_its_run(prefix, run):
    assert redact(f"Try {prefix}{run}.") == f"Try {REDACTED}."


@pytest.mark.parametrize(
    ("prefix", "run"), [("acme_", RUN), ("acme-v2-", RUN), ("acme_secret_", HEX), ("acme_live_", RUN[:20])]
)
def test_an_unlisted_vendor_is_known_by_its_random_run(prefix, run):
    assert redact(f"Try {prefix}{run}.") == f"Try {prefix}{REDACTED}."


@pytest.mark.parametrize("separator", [",", ":", " ", "\n", '","'])
def test_an_aws_secret_goes_with_its_id(separator):
    assert redact("AKIA" + "MADEUP00" * 2 + separator + RUN) == REDACTED + separator + REDACTED


@pytest.mark.parametrize(
    "text",
    [
        f"sha512-{RUN}{RUN}==",
        f"toolu_{RUN[:24]}",
        f"user_{RUN[:27]}",
        f"pk_live_{RUN}",
        f"build-{HEX}",
        f"cache-key-{HEX}",
        f"chunk-{RUN}.js",
        f"https://docs.example/d/ab_{RUN}/edit",
        "run_0b1c2d3e-1111-4222-8333-444455556666",
        "test_ReturnsAnErrorWhenTheUtf8HeaderIsMissing2",
        "npm_package_config_node_gyp_version",
        "hf_hub_download_with_retries",
    ],
)
def test_hashes_ids_and_long_names_stay(text):
    assert redact(text) == text
