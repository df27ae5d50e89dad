# moved: to parsed_rule.py. `gist` is only for audit/consistency.py, which should call `gives_an_order`.
from types import SimpleNamespace

from curator.language.comparing.parsed_rule import parse_rule, terms, topics

__all__ = ["gist", "terms", "topics"]


def gist(text: str) -> SimpleNamespace:
    claims = parse_rule(text).claims
    return SimpleNamespace(claims=[SimpleNamespace(roles={f":{role}" for role in each.roles}) for each in claims])
