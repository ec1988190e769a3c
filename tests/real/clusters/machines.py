import os
import re
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
GPUDEPS = Path(os.environ["GPUDEPS"])
CACHE = Path(os.environ["CACHE"])
PATH = "/usr/local/bin:/usr/sbin:/usr/bin"
HOSTS = ["gpu01", "gpu02", "gpu03", "gpu04"]
ODD_HOST = "gpu03"


def run(*command, check=True, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=120, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def script(path, lines):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{lines}\n")
    Path(path).chmod(0o755)


def manual_blocks():
    pages = "".join((CHECKOUT / "docs" / page).read_text() for page in ("clusters.md", "images.md"))
    return re.findall(r"^```\w*\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)


def manual_lines(start):
    """The commands of the manual that start like this, without a prompt."""
    lines = [line.removeprefix("$ ") for block in manual_blocks() for line in block.splitlines()]
    found = sorted({line for line in lines if line.startswith(start)})
    assert found, f"the manual has no line that starts with {start}"
    return found


def manual_block(start):
    (block,) = (block for block in manual_blocks() if block.startswith(start))
    return block
