"""A copy of this machine without its GPUs, its drivers or its marks of a container. Nothing done to it lasts."""

import json
import os
import shlex
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
GPUDEPS = Path(os.environ["GPUDEPS"])
CACHE = Path(os.environ["CACHE"])
LIBRARIES = "/usr/lib/x86_64-linux-gnu"
HERE = "/run/checkout/tests/real/hardware"
NOBODY = 65534


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


class Machine:
    def __init__(self, folder, packages):
        """`packages` holds unpacked Debian packages, which count as installed."""
        self.folder = folder
        self.root = folder / "root"
        self.user = 0
        self.environment = {"PATH": "/usr/sbin:/usr/bin", "HOME": "/srv"}
        run("mount", "-t", "tmpfs", "-o", "mode=755", "none", folder)
        self.root.mkdir()
        self._overlay("/", "/")
        if packages:
            self._overlay("/usr", f"{packages}/usr:/usr")
        # With nodev, a node that libcuda makes can never lead to a real GPU.
        for place in ("/dev", "/sys", "/run", "/opt", "/srv", "/proc"):
            run("mount", "-t", "tmpfs", "-o", "mode=755,nodev", "none", self.path(place))
        self.path("/run/proc").mkdir()
        run("mount", "-t", "proc", "none", self.path("/run/proc"))
        for name in ("self", "cpuinfo", "meminfo", "stat"):
            self.path(f"/proc/{name}").symlink_to(f"/run/proc/{name}")
        for source in ("/dev/null", "/dev/urandom"):
            self.bind(source, source)
        self.bind(GPUDEPS, "/usr/bin/gpudeps")
        self.bind(CHECKOUT, "/run/checkout")
        self.write("/proc/sys/kernel/osrelease", "6.1.0-2")
        self.write("/etc/ld.so.conf", LIBRARIES)
        self.sh(f"rm -rf /.dockerenv /usr/lib/modules /usr/local/cuda* /usr/bin/nvidia-smi {LIBRARIES}/libcuda.so*")
        self.sh("ldconfig -X")

    def _overlay(self, place, layers):
        upper, work = (self.folder / f"{kind}-{place[1:]}" for kind in ("upper", "work"))
        upper.mkdir()
        work.mkdir()
        options = f"lowerdir={layers},upperdir={upper},workdir={work}"
        run("mount", "-t", "overlay", "none", "-o", options, self.path(place))

    def close(self):
        run("umount", "--lazy", self.folder)

    def path(self, path):
        return self.root / str(path).lstrip("/")

    def write(self, path, text):
        self.path(path).parent.mkdir(parents=True, exist_ok=True)
        self.path(path).write_text(text + "\n")

    def bind(self, source, path):
        if Path(source).is_dir():
            self.path(path).mkdir(parents=True, exist_ok=True)
        else:
            self.write(path, "")
        run("mount", "--bind", "-o", "ro", source, self.path(path))

    def sh(self, line):
        """As root, and it must succeed."""
        run("chroot", self.root, "env", "-i", "PATH=/usr/sbin:/usr/bin", "sh", "-ec", line)

    def start(self, line):
        """As the machine's user, with that user's variables."""
        variables = [f"{name}={value}" for name, value in self.environment.items()]
        command = ["chroot", f"--userspec={self.user}:{self.user}", self.root, "env", "-i", "-C", "/srv", *variables]
        return subprocess.run([*command, "sh", "-c", line], capture_output=True, text=True, timeout=600, check=False)

    def report(self, *arguments):
        return json.loads(self.start(shlex.join(["gpudeps", *arguments, "--json"])).stdout)


def alarms(report):
    return [finding for finding in report["findings"] if finding["severity"] != "note"]
