"""Installs releases with pip, uv or conda, as their users do."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from environment import Environment
from releases import Release

STEERING = ("LD_", "PYTHON", "NCCL_", "CUDNN_", "VIRTUAL_ENV", "CONDA_PREFIX")


def activate(prefix: Path, installer: str, cache: Path) -> Environment:
    variables = {name: value for name, value in os.environ.items() if not name.startswith(STEERING)}
    tools = Path(sys.executable).parent  # holds uv
    variables |= {
        "CONDA_PREFIX" if installer == "conda" else "VIRTUAL_ENV": str(prefix),
        "PATH": os.pathsep.join([str(prefix / "bin"), str(tools), os.environ["PATH"]]),
        "UV_CACHE_DIR": str(cache / "uv-cache"),
        "PIP_CACHE_DIR": str(cache / "pip-cache"),
        "CONDA_OVERRIDE_CUDA": "12.9",
    }
    return Environment(prefix, variables)


def install(release: Release, prefix: Path, cache: Path) -> Environment:
    """Leaves an environment that already holds the release as it is."""
    env = activate(prefix, release.installer, cache)
    if release.installer == "conda":
        create_with_conda(env, release.pins)
        return env
    if not env.python.exists():
        if release.installer == "uv":
            env.check("uv", "venv", "--python", sys.executable, prefix)
        else:
            env.check(sys.executable, "-m", "venv", prefix)
    pip(env, release.installer, "install", *release.pins)
    return env


def pip(env: Environment, installer: str, action: str, *arguments: str) -> None:
    if installer == "uv":
        env.check("uv", "pip", action, "--python", env.python, *arguments)
    else:
        env.check(env.python, "-m", "pip", action, *(["--yes"] if action == "uninstall" else []), *arguments)


def create_with_conda(env: Environment, pins: tuple[str, ...]) -> None:
    if all(any(env.prefix.glob(f"conda-meta/{pin.replace('=', '-')}*.json")) for pin in pins):
        return
    assert not env.prefix.is_symlink(), f"{env.prefix} links to an environment without {pins}"
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if conda is None:
        pytest.skip("micromamba, mamba or conda must be on PATH")
    shutil.rmtree(env.prefix, ignore_errors=True)
    outside = Environment(env.prefix, {name: value for name, value in env.variables.items() if name != "CONDA_PREFIX"})
    outside.check(conda, "create", "--yes", "--override-channels", "-c", "conda-forge", "-p", env.prefix, *pins)
