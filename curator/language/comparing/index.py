# moved: to search.py.
from curator.language.comparing.search import RuleIndex, near_duplicates

__all__ = ["RuleIndex", "near_duplicates"]
