"""One reply from an OpenAI-compatible endpoint."""

import ipaddress
import json
import os
import time
import urllib.error
import urllib.request
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from curator import __version__
from curator.base import clock
from curator.base.asking import Answer, BusyError, Question, TooLongError, failure
from curator.base.errors import CuratorError
from curator.base.limits import REPLY_BYTES

_ROUTE = "/chat/completions"
# With room for the escapes and the reasoning that come with a reply.
_BODY_BYTES = 4 * REPLY_BYTES
_MOST_WAITS, _LONGEST_WAIT, _LONGEST_PAUSE = 2, 60.0, 86_400.0
_BAD_REQUEST = (400, 422)


class _Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    text: str


def complete(url: str, key_variable: str, question: Question) -> Answer:
    key = os.environ.get(key_variable, "").strip()
    if key_variable and not key:
        raise CuratorError(f"The variable {key_variable}, which should hold the endpoint's key, is not set.")
    body: dict[str, Any] = {"messages": [{"role": "user", "content": question.prompt}]}
    body |= {"model": question.model} if question.model else {}
    shape = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": question.schema}}
    response = _post_patiently(url, key, body | {"response_format": shape}, question.timeout)
    if response.status in _BAD_REQUEST or (response.status >= 500 and "response_format" in response.text):
        response = _post_patiently(url, key, body, question.timeout)  # not every server offers structured output
    # A server may repeat the key in its complaint.
    quotable = response.text.replace(key, "[key]") if key else response.text
    if response.status != 200:
        raise _refusal(url, response._replace(text=quotable))
    return _answer_in(response.text, quotable)


def _post_patiently(url: str, key: str, body: Mapping[str, Any], timeout: float) -> _Response:
    response = _post(url, key, body, timeout)
    for _ in range(_MOST_WAITS):
        pause = _pause_asked(response)
        if pause is None or pause > min(_LONGEST_WAIT, timeout):
            break
        time.sleep(pause)
        response = _post(url, key, body, timeout)
    return response


def _post(url: str, key: str, body: Mapping[str, Any], timeout: float) -> _Response:
    headers = {"Content-Type": "application/json", "User-Agent": f"curator/{__version__}"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    # The socket's time-out is for each read, so a reply that trickles needs a deadline of its own.
    deadline, content = time.monotonic() + timeout, b""
    try:
        parts = urlsplit(url)
        address = parts._replace(path=parts.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE).geturl()
        request = urllib.request.Request(address, json.dumps(body).encode(), headers)
        with _opener(parts.hostname or "").open(request, timeout=timeout) as response:
            while len(content) < _BODY_BYTES and (chunk := response.read1(65_536)):
                content += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
    except TimeoutError as error:
        raise CuratorError(f"The endpoint gave no reply within {timeout:g} seconds.") from error
    except OSError as error:
        raise CuratorError(f"The endpoint could not be reached: {getattr(error, 'reason', error)}.") from error
    except (HTTPException, ValueError) as error:  # its text may hold the address or the key
        kind = type(error).__name__
        raise CuratorError(f"The request failed ({kind}). Check `drafter.url` and the key.") from error
    return _Response(response.status, response.headers, content.decode(errors="replace"))


def _opener(hostname: str) -> urllib.request.OpenerDirector:
    """It follows no redirect, since the sessions and the key go only where the user has said."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    if not _is_this_machine(hostname):
        opener.add_handler(urllib.request.ProxyHandler())
    return opener


def _is_this_machine(hostname: str) -> bool:
    try:
        address = ipaddress.ip_address(hostname)
    except ValueError:
        return hostname.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _pause_asked(response: _Response) -> float | None:
    """Retry-After is in seconds, or a date."""
    asked = response.headers.get("Retry-After", "").strip()
    if response.status >= 400:
        with suppress(ValueError):
            seconds = float(asked) if asked[:1].isdigit() and "," not in asked else _seconds_until(asked)
            return min(max(0.0, seconds), _LONGEST_PAUSE)
    return None


def _seconds_until(date: str) -> float:
    return parsedate_to_datetime(date).timestamp() - clock.now()


def _refusal(url: str, response: _Response) -> CuratorError:
    who = f"The endpoint answered HTTP {response.status}"
    if location := response.headers.get("Location"):
        return failure(f"{who}. Set `drafter.url` to its new address, if you trust it", urljoin(url, location))
    error = failure(who + " (check the key)" * (response.status == 401), _message_in(response.text))
    pause = _pause_asked(response)
    return error if pause is None else BusyError(f"{error} (It asks for a pause of {pause:.0f} seconds.)", pause)


def _message_in(text: str) -> str:
    try:
        error = json.loads(text)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        return text


def _answer_in(text: str, quotable: str) -> Answer:
    try:
        reply = json.loads(text)
        choice, tokens = reply["choices"][0], (reply.get("usage") or {}).get("total_tokens")
        content = choice["message"].get("content") or choice["message"].get("refusal") or ""
        content = "".join(part.get("text", "") for part in content) if isinstance(content, list) else content
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise failure(
            "The endpoint's reply is not a chat completion. Check `drafter.url`", _message_in(quotable)
        ) from error
    if choice.get("finish_reason") == "length":
        raise TooLongError("The endpoint's reply was cut off at the model's token limit.")
    return Answer(str(content), tokens if isinstance(tokens, int) else 0)
