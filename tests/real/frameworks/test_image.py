"""A Debian tree from mmdebstrap with PyPI's PyTorch in it, examined from outside and from inside."""

import json
import os
import re
import shutil
import subprocess

import pytest
from command import DOCTOR

VARIABLES = {"PATH": "/opt/venv/bin:/usr/bin:/bin"}


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def image(cache, gpudeps):
    if os.geteuid() != 0 or not shutil.which("mmdebstrap") or not shutil.which("strace"):
        pytest.skip("this needs root, mmdebstrap and strace")
    root = cache / "debian-tree"
    site = root / "opt/venv/lib/python3.11/site-packages"
    if not (site / "torch").exists():
        shutil.rmtree(root, ignore_errors=True)
        subprocess.run(["mmdebstrap", "--variant=apt", "--include=python3-venv", "bookworm", root], check=True)
        subprocess.run(["chroot", root, "python3", "-m", "venv", "/opt/venv"], check=True)
        install = ["-m", "uv", "pip", "install", "--python-version=3.11", f"--cache-dir={cache / 'uv-cache'}"]
        subprocess.run([cache / "frameworks-tools/bin/python", *install, "--target", site, "torch==2.5.1"], check=True)
    shutil.copy(gpudeps.program, root / "usr/bin/gpudeps")
    return root


def findings(done):
    """Without the notes, which may speak of the machine, as that it has no compiler."""
    found = json.loads(done.stdout)["findings"]
    return [(one["code"], one["message"], one["paths"]) for one in found if one["severity"] != "note"]


def agreed_findings(gpudeps, image, variables):
    settings = [f"{name}={value}" for name, value in variables.items()]
    outside = run(gpudeps.program, *DOCTOR, "--json", "--root", image, *(f"--env={one}" for one in settings))
    inside = run("chroot", image, "env", "-i", *settings, "gpudeps", *DOCTOR, "--json")
    imported = run("chroot", image, "env", "-i", *settings, "python3", "-B", "-c", "import torch")
    assert findings(outside) == findings(inside)
    assert (imported.returncode == 0) == (findings(outside) == []), imported.stderr
    return [code for code, _, _ in findings(outside)]


def test_healthy(gpudeps, image):
    assert agreed_findings(gpudeps, image, VARIABLES) == []


def test_without_a_library_that_the_host_may_have(gpudeps, image):
    library = image / "opt/venv/lib/python3.11/site-packages/nvidia/cudnn/lib/libcudnn.so.9"
    hidden = library.rename(image / "hidden")
    try:
        assert agreed_findings(gpudeps, image, VARIABLES) == ["wheel-overwritten", "not-installed"]
    finally:
        hidden.rename(library)


def test_no_file_of_the_hosts_is_opened(gpudeps, image, tmp_path):
    trace = tmp_path / "trace"
    options = ["--root", image, f"--env=PATH={VARIABLES['PATH']}"]
    run("strace", "-o", trace, "-y", "-e", "trace=open,openat,openat2", gpudeps.program, *DOCTOR, *options)
    opened = re.findall(r"= \d+<(.*)>$", trace.read_text(), re.MULTILINE)
    assert len(opened) > 100
    assert [path for path in opened if not path.startswith(str(image))] == []
