"""Runs what a manifest describes as local processes, on loopback."""
import os
import re
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from manifests import ROOT, require

JAR = ROOT / "deploy/cli/target/heapflux.jar"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def get(url, token=None):
    """Returns the body, or None if there is no answer or a refusal."""
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"} if token else {})
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=10) as answer:
            return answer.read().decode()
    except OSError:
        return None


def relocate(text, places):
    """Puts local folders and addresses in the place of a container's."""
    longest_first = sorted(places, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda match: str(places[match[0]]), text)


class Processes:
    """A broker and all that is started beside it, in a temporary folder."""

    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="heapflux-check-")
        self.folder = Path(self._temporary.name)
        self._running = {}
        port = free_port()
        self.bootstrap = f"127.0.0.1:{port}"
        self.heapflux("broker", ["broker", f"--port={port}", f"--data-dir={self.folder}/broker"], {})
        return self

    def __exit__(self, failure, *_):
        for name, process in self._running.items():
            process.kill()
            process.wait()
            if failure:
                print(f"--- {name}\n{self.log(name)[-1500:]}")
        self._temporary.cleanup()

    def start(self, name, command, variables=None):
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("HEAPFLUX_")}
        with open(self.folder / f"{name}.log", "w") as log:
            self._running[name] = subprocess.Popen(
                command, env=inherited | (variables or {}), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def heapflux(self, name, args, variables):
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", f"-Djava.io.tmpdir={self.folder}"]
        self.start(name, [*java, "-jar", JAR, *args], variables)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def await_broker(self):
        self.wait(lambda: [] if self.bootstrap in self.log("broker") else ["the broker"])

    def wait(self, missing, seconds=120):
        """Waits until missing() lists nothing. No process may end meanwhile."""
        deadline = time.monotonic() + seconds
        while left := missing():
            for name, process in self._running.items():
                require(process.poll() is None, f"{name} exited with {process.returncode}")
            require(time.monotonic() < deadline, "waited in vain for\n  " + "\n  ".join(left))
            time.sleep(1)
