"""scikit-build-core, with the wheel's tag taken from the program inside it.

Only the built file shows whether it is static and which CPU it is for, and scikit-build-core tags before it builds.
"""

from __future__ import annotations

import io
import subprocess
import sys
import zipfile
from pathlib import Path

from elftools.elf.elffile import ELFFile
from scikit_build_core import build
from scikit_build_core.build import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

CPUS = {"EM_X86_64": "x86_64", "EM_AARCH64": "aarch64"}


def platform_of(wheel: Path) -> str | None:
    """The wheel's platform tag, or None to keep this machine's."""
    with zipfile.ZipFile(wheel) as archive:
        programs = [name for name in archive.namelist() if name.endswith(".data/scripts/gpudeps")]
        if not programs:
            return "any"
        program = ELFFile(io.BytesIO(archive.read(programs[0])))
    cpu = CPUS.get(program["e_machine"])
    if cpu is None:
        return None
    if list(program.iter_segments("PT_INTERP")):
        return f"linux_{cpu}"
    return f"manylinux_2_17_{cpu}.manylinux2014_{cpu}.musllinux_1_1_{cpu}"


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, list[str] | str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    wheel = Path(wheel_directory, build.build_wheel(wheel_directory, config_settings, metadata_directory))
    platform = platform_of(wheel)
    if platform is None:
        return wheel.name
    retag = [sys.executable, "-m", "wheel", "tags", "--remove", f"--platform-tag={platform}", str(wheel)]
    return subprocess.run(retag, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
