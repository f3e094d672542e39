"""A real `archie serve`, in a process of its own, on loopback."""

import re
import subprocess
import sys

import httpx


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, [str(flag) for flag in flags], 0

    def start(self):
        """Start, or after a kill start again on the same port."""
        command = [sys.executable, "-m", "archie", "serve", "--no-browser", *self.flags]
        command += ["--data", str(self.data), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert greeting, "the server did not start"
        self.url, self.port = greeting[0], int(greeting[1])
        httpx.get(f"{self.url}/api/me", timeout=60, trust_env=False)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
