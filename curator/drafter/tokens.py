"""Estimating tokens, which each model counts in its own way, and saying what they come to."""

from curator.base.text import counted

_BYTES_A_TOKEN = 3.6
_REPLY_TOKENS = 1_000


def tokens_for(request: str) -> int:
    """With its reply."""
    return round(len(request.encode()) / _BYTES_A_TOKEN) + _REPLY_TOKENS


def chars_for(tokens: int) -> int:
    return int((tokens - _REPLY_TOKENS) * _BYTES_A_TOKEN)


def cost(calls: int, tokens: int, dollars: float = 0.0) -> str:
    about = f"{counted(calls, 'call')}, about {float(f'{tokens:.2g}'):,.0f} tokens"
    return f"{about}, ${dollars:.2f} at list prices" if dollars else about
