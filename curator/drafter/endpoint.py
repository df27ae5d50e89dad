"""One reply from an OpenAI-compatible endpoint."""

import json
import os
import time
import urllib.error
import urllib.request
from http.client import HTTPException

from curator.base.asking import Answer, Question
from curator.base.errors import CuratorError

_REPLY_BYTES = 2_000_000


def complete(url: str, key_variable: str, question: Question) -> Answer:
    prompt, _, model, timeout = question
    body = {"messages": [{"role": "user", "content": prompt}], **({"model": model} if model else {})}
    address = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    request = urllib.request.Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"})
    if key_variable:
        if not (key := os.environ.get(key_variable, "").strip()):
            raise CuratorError(f"The variable {key_variable}, which should hold the endpoint's key, is not set.")
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    try:
        return Answer(str(json.loads(_fetch(request, timeout))["choices"][0]["message"]["content"] or ""))
    except urllib.error.HTTPError as error:
        hint = {429: ", a rate limit. Try again later", 401: ". Check the key"}.get(error.code, "")
        raise CuratorError(f"The endpoint answered HTTP {error.code}{hint}.") from error
    except TimeoutError as error:
        raise CuratorError(f"The endpoint gave no reply within {timeout:g} seconds.") from error
    except (OSError, HTTPException) as error:
        raise CuratorError(f"The endpoint could not be reached: {getattr(error, 'reason', error)}.") from error
    except (ValueError, LookupError, TypeError) as error:
        raise CuratorError("The endpoint's reply is not a chat completion. Check `drafter.url`.") from error


def _fetch(request: urllib.request.Request, timeout: float) -> bytes:
    # The socket's time-out is for each read, so a reply that trickles needs a deadline of its own.
    deadline, reply = time.monotonic() + timeout, b""
    with urllib.request.urlopen(request, timeout=timeout) as response:
        while len(reply) < _REPLY_BYTES and (chunk := response.read1(65_536)):
            reply += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
    return reply
