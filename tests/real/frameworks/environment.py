"""An activated Python environment, and what really happens in it."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

# The toolkit goes too, because gpudeps would rightly offer the copies in it.
HIDE = """
for toolkit in /usr/local/cuda* /opt/cuda; do [ ! -d "$toolkit" ] || mount -t tmpfs none "$toolkit"; done
mount --bind /dev/null /etc/ld.so.cache && exec "$@"
"""
PROBE = Path(__file__).with_name("probe.py")

Result = subprocess.CompletedProcess[str]


@dataclass(frozen=True)
class Environment:
    prefix: Path
    variables: dict[str, str]
    launcher: tuple[str, ...] = ()

    @property
    def python(self) -> Path:
        return self.prefix / "bin/python"

    @property
    def site_packages(self) -> Path:
        return next(self.prefix.glob("lib/python3.*/site-packages")).resolve()

    def run(self, *command: str | Path) -> Result:
        return subprocess.run(
            [*self.launcher, *command],
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=3600,
        )

    def check(self, *command: str | Path) -> str:
        done = self.run(*command)
        assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
        return done.stdout

    def errors_of(self, code: str) -> str:
        return self.run(self.python, "-I", "-B", PROBE, code).stderr

    def mapped_by(self, code: str) -> dict[Path, str | None]:
        """The NCCL and cuDNN files that the code maps, with the version of each that reports one."""
        report = self.check(self.python, "-I", "-B", PROBE, code).splitlines()[-1]
        return {Path(path): version for path, version in json.loads(report).items()}

    def after(self, shell_line: str) -> "Environment":
        """Runs the line, and keeps what it exported or unset."""
        # Installers get the machine as it is.
        listing = replace(self, launcher=()).check("sh", "-c", 'eval "$1" >&2 && env -0', "sh", shell_line)
        return replace(self, variables=dict(entry.split("=", 1) for entry in listing.split("\0") if entry))

    def with_library_path(self, *folders: Path) -> "Environment":
        return replace(self, variables=self.variables | {"LD_LIBRARY_PATH": os.pathsep.join(map(str, folders))})

    def wheel_folders(self) -> list[Path]:
        return sorted(self.site_packages.glob("nvidia/*/lib"))

    def without_system_copies(self) -> "Environment":
        """As on a machine that has neither library, where a missing wheel has nothing to fall back on."""
        for candidate in (replace(self, launcher=("unshare", "-rm", "sh", "-c", HIDE, "sh")), self):
            if all(candidate._cannot_open(name) for name in ("libnccl.so.2", "libcudnn.so.8", "libcudnn.so.9")):
                return candidate
        pytest.skip("this machine's own NCCL or cuDNN cannot be hidden")

    def _cannot_open(self, name: str) -> bool:
        # Neither this environment's library path nor its interpreter's RPATH may answer.
        error = self.with_library_path().run(sys.executable, "-c", f"import ctypes; ctypes.CDLL('{name}')").stderr
        return f"{name}: cannot open shared object file" in error
