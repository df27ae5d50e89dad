# moved: to parsed_rule.py.
from curator.language.comparing.parsed_rule import terms, topics

__all__ = ["terms", "topics"]
