"""A scripted model that speaks the agent CLIs' APIs: Anthropic, OpenAI responses, OpenAI chat and Gemini.

Each request takes the next step: `{"text": ...}`, `{"tool": ..., "input": ...}` or `{"status": 401}`, which repeats
for every later request unless it adds `"once"`. A step may add `"delay"` in seconds, or `"when"`, a text that the
request must hold. A text may add `"cut_off": True`, and a status the `"error"` fields and the `"headers"` to send.
"""

import json
import threading
import time
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def _new_id(prefix):
    return prefix + uuid.uuid4().hex[:20]


def _anthropic(step, body):
    if "tool" in step:
        block = {"type": "tool_use", "id": _new_id("toolu_"), "name": step["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["text"]}
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": _new_id("msg_"), "type": "message", "role": "assistant", "model": body.get("model")}
    stop = "tool_use" if "tool" in step else "max_tokens" if "cut_off" in step else "end_turn"
    return [
        {"type": "message_start", "message": {**message, "content": [], "stop_reason": None, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(step, body):
    if "tool" not in step:
        content = [{"type": "output_text", "text": step["text"]}]
        item = {"type": "message", "id": _new_id("msg_"), "role": "assistant", "content": content}
    elif isinstance(step["input"], str):
        item = {"type": "custom_tool_call", "call_id": _new_id("call_"), "name": step["tool"], "input": step["input"]}
    else:
        arguments = json.dumps(step["input"])
        item = {"type": "function_call", "call_id": _new_id("call_"), "name": step["tool"], "arguments": arguments}
    if "namespace" in step:
        item["namespace"] = step["namespace"]
    response = {"id": _new_id("resp_"), "usage": {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}}
    if "cut_off" in step:
        response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return [
        {"type": "response.created", "response": {"id": response["id"]}},
        {"type": "response.output_item.done", "item": item},
        {"type": f"response.{response.get('status', 'completed')}", "response": response},
    ]


def _chat(step, body):
    message = {"role": "assistant", "content": step.get("text")}
    if "tool" in step:
        function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
        message["tool_calls"] = [{"index": 0, "id": _new_id("call_"), "type": "function", "function": function}]
    choice = {
        "index": 0,
        "finish_reason": "tool_calls" if "tool" in step else "length" if "cut_off" in step else "stop",
    }
    choice["delta" if body.get("stream") else "message"] = message
    kind = "chat.completion.chunk" if body.get("stream") else "chat.completion"
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    head = {"id": _new_id("reply_"), "object": kind, "created": 0, "model": body.get("model"), "usage": usage}
    return [{**head, "choices": [choice]}]


def _gemini(step, body):
    part = {"functionCall": {"name": step["tool"], "args": step["input"]}} if "tool" in step else {"text": step["text"]}
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15}
    candidate = {
        "content": {"role": "model", "parts": [part]},
        "finishReason": "MAX_TOKENS" if "cut_off" in step else "STOP",
    }
    return [{"candidates": [candidate], "usageMetadata": usage}]


def _github(url):
    """What a Copilot CLI that is signed in asks GitHub before it asks a model."""

    def model(name, **supports):
        limits = {"max_context_window_tokens": 264_000, "max_prompt_tokens": 200_000, "max_output_tokens": 64_000}
        supports |= {"streaming": True, "tool_calls": True}
        capabilities = {"type": "chat", "family": name, "limits": limits, "supports": supports}
        offered = {"model_picker_enabled": True, "policy": {"state": "enabled"}}
        return {"id": name, "name": name, "capabilities": capabilities, **offered}

    efforts = ["low", "medium", "high"]
    models = [model(name, reasoning_effort=efforts) for name in ("claude-opus-5.5", "claude-sonnet-5.5")]
    user = {"login": "dev", "copilot_plan": "individual", "chat_enabled": True, "endpoints": {"api": url}}
    return {"/user": user, "/copilot_internal/user": user, "/models": {"data": [*models, model("claude-haiku-4.5")]}}


_APIS = {"messages": _anthropic, "responses": _responses, "completions": _chat}
# Gemini asks for these beside the conversation, to choose a model or to see who speaks next.
_ASIDE = json.dumps(
    {
        "reasoning": "-",
        "model_choice": "flash",
        "complexity_reasoning": "-",
        "complexity_score": 1,
        "next_speaker": "user",
    }
)
# OpenCode asks this beside each new conversation.
_TITLE_REQUEST = "You are a title generator"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        page = _github(f"http://{self.headers['Host']}").get(self.path.split("?")[0])
        self._reply(200 if page else 404, json.dumps(page or {}))

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body, path = json.loads(raw or "{}"), self.path.split("?")[0]
        if path.endswith(("count_tokens", ":countTokens")):
            return self._reply(200, '{"input_tokens": 10, "totalTokens": 10}')
        if path.endswith(":generateContent"):
            return self._reply(200, json.dumps(_gemini({"text": _ASIDE}, body)[0]))
        self.server.authorization = self.headers.get("Authorization")
        if path.endswith(":streamGenerateContent"):  # Gemini names the model in the path
            body["model"] = path.rpartition("/")[2].partition(":")[0]
        step = self.server.next_step(body, raw)
        time.sleep(step.get("delay", 0))
        if "status" in step:
            error = {"type": "authentication_error", "code": step["status"], "message": "scripted error"}
            text = json.dumps({"type": "error", "error": error | step.get("error", {})})
            return self._reply(step["status"], text, headers=step.get("headers"))
        api = _APIS.get(path.rpartition("/")[2], _gemini)
        events = api(step, body)
        if api is _chat and not body.get("stream"):
            return self._reply(200, json.dumps(events[0]))
        frames = [(f"event: {e['type']}\n" if "type" in e else "") + f"data: {json.dumps(e)}\n\n" for e in events]
        return self._reply(200, "".join(frames) + "data: [DONE]\n\n" * (api is _chat), "text/event-stream")

    def _reply(self, status, text, kind="application/json", headers=None):
        with suppress(OSError):  # the client was interrupted
            self.send_response(status)
            for name, value in {"Content-Type": kind, **(headers or {})}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", port), _Handler)
        self.steps, self.requests = [], []
        self._lock = threading.Lock()

    def next_step(self, body, raw):
        if _TITLE_REQUEST in raw:
            return {"text": "A title"}
        with self._lock:
            self.requests.append(body)
            step = next((step for step in self.steps if step.get("when", "") in raw), {"text": "Unscripted."})
            if step in self.steps and ("status" not in step or "once" in step):
                self.steps.remove(step)
            return step
