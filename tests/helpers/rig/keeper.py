"""Runs inside the rig's network namespace: serves the scripted model and starts the commands that it is sent."""

import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import sys
import threading

from model import ScriptedModel

SIOCGIFFLAGS, SIOCSIFFLAGS, IFF_UP = 0x8913, 0x8914, 1


def keep_to_loopback():
    with socket.socket() as control:
        for _, name in socket.if_nameindex():
            request = struct.pack("16sH22x", name.encode(), 0)
            _, flags = struct.unpack("16sH22x", fcntl.ioctl(control, SIOCGIFFLAGS, request))
            if name == "lo":
                fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", flags | IFF_UP))
            elif flags & IFF_UP:
                sys.exit(f"The rig needs a namespace with loopback only, but {name} is up.")


def run(argv, stdin, cwd, env, timeout):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(argv, cwd=cwd, env=env, start_new_session=True, errors="replace", **pipes) as child:
        try:
            stdout, stderr = child.communicate(stdin, timeout)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            stdout, stderr = child.communicate()
    return {"returncode": child.returncode, "stdout": stdout, "stderr": stderr}


def main():
    keep_to_loopback()
    model = ScriptedModel(int(sys.argv[1]))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    for order in map(json.loads, sys.stdin):
        steps = order.pop("steps")
        if steps is not None:
            model.steps, model.requests = steps, []
        result = run(**order)
        print(json.dumps({**result, "requests": model.requests, "steps_left": len(model.steps)}), flush=True)


if __name__ == "__main__":
    main()
