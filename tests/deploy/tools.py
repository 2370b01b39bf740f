"""The programs that check deploy/ and k8s/. None of them is given a server to talk to."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
SECRET = "12e34567890"
"""Hexadecimal, as the manual's are, and one that a parser could take for a number."""


def run(tool, *arguments):
    program = shutil.which(tool, path=ROOT / ".tools/deploy/bin") or shutil.which(tool)
    assert program, f"{tool} is missing: install it, or run `make deploy-tools`"
    result = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@functools.cache
def manifests(overlay):
    rendered = run("kubectl", "--kubeconfig", os.devnull, "kustomize", ROOT / "k8s" / overlay)
    return list(yaml.safe_load_all(rendered))


def of_kind(overlay, *kinds):
    return [each for each in manifests(overlay) if each["kind"] in kinds]


def pods(overlay):
    workloads = of_kind(overlay, "Deployment", "StatefulSet", "Job")
    return {each["metadata"]["name"]: each["spec"]["template"] for each in workloads}


def config_map(overlay, name):
    maps = of_kind(overlay, "ConfigMap")
    [found] = [each for each in maps if each["metadata"]["name"].startswith(f"{name}-")]
    return found["data"]


def environment(pod, name="pod"):
    """As the kubelet makes it: `$(NAME)` stands for a variable that comes earlier."""
    values = {}
    for each in pod["spec"]["containers"][0]["env"]:
        if "value" in each:
            values[each["name"]] = re.sub(r"\$\((\w+)\)", lambda m: values[m[1]], each["value"])
        else:
            values[each["name"]] = SECRET if "secretKeyRef" in each["valueFrom"] else name
    return values
