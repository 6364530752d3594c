"""Reads the Compose file and the Kubernetes manifests, through the tools that users give them to."""
import json
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPOSE_FILES = ROOT / "deploy/compose"


def require(condition, message):
    if not condition:
        sys.exit(f"FAILED: {message}")


def output(*command, **options):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, **options)
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def compose_services():
    return json.loads(output("docker-compose", "config", "--format=json"))["services"]


def parse_yaml(text):
    """Python has no YAML parser of its own, but Compose prints an extension field as JSON."""
    wrapped = "name: yaml\nservices: {}\nx-document:\n" + textwrap.indent(text, "  ")
    printed = output("docker-compose", "--file=-", "config", "--format=json", "--no-interpolate", input=wrapped)
    return json.loads(printed)["x-document"]


def kustomize(folder):
    """Returns the objects by kind."""
    objects = [parse_yaml(text) for text in output("kustomize", "build", folder).split("\n---\n")]
    return {each["kind"]: each for each in objects}
