"""The hook. Run as `python -I -S entry.py PACKAGE_PARENT HOST EVENT [--shared|--plugin]`, with the payload on stdin.

It costs the user's time up to the fork, so until then it imports `os` and `sys` only, and it leaves by `os._exit`.
"""

import os
import sys

_PAYLOAD_BYTES = 64 * 1024 * 1024


def main(package_parent: str, host: str, event: str, via: str = "") -> None:
    payload = sys.stdin.buffer.read(_PAYLOAD_BYTES)
    while sys.stdin.buffer.read(1 << 20):  # a host may treat a closed pipe as a failure
        pass
    sys.path.append(package_parent)
    if event != "guard":
        _detach_worker(host, event, via, payload)
    # A hook that does not come from the user's own settings stays quiet where one of those runs too.
    if _is_disabled() or (via and _is_registered(host)):
        return
    home = os.environ.get("CURATOR_HOME") or "~/.curator"
    if event == "guard":
        from curator.guards.hook import reply

        os.write(1, reply(host, payload))
    elif event == "start":
        from curator.capture.start_hook import start_reply

        os.write(1, start_reply(host, payload))
    elif event == "stop" and os.path.exists(os.path.expanduser(f"{home}/reflect")):
        from curator.capture.reflection import stop_reply

        os.write(1, stop_reply(host, payload))


def _is_disabled() -> bool:
    return os.environ.get("CURATOR_DISABLE", "0") not in ("", "0")


def _is_registered(host: str) -> bool:
    from curator.hosts.registration import registered
    from curator.hosts.registry import HOSTS

    return bool(registered(HOSTS[host]))


def _detach_worker(host: str, event: str, via: str, payload: bytes) -> None:
    if os.fork():
        return
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        os.closerange(3, 256)  # `doctor` waits on one above these
        os.setsid()
        os.nice(10)
        if event == "prompt" and not _is_disabled():
            from curator.capture.prompt_hook import is_left_to_the_transcript

            if is_left_to_the_transcript(host, payload):
                return
        import gc
        import site

        gc.set_threshold(200_000)  # most workers are over before they have made much garbage
        site.main()
        from curator.capture.worker import work

        work(host, event, payload, shared=via == "--shared")
    finally:
        os._exit(0)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:5])
    finally:
        os._exit(0)
