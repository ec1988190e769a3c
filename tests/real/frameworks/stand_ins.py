"""Small packages for real installers to install: an index of wheels, and a conda channel.

Their NCCL has the major 3, which does not exist, so that no copy on the machine can step in.
"""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

FAKE_INSTALL = Path(__file__).parents[2] / "support/fake_install.cmake"
OLD, NEW = "3.22.3", "3.28.9"
IMPORT = "import ctypes, os\n{first}\nctypes.CDLL(os.path.join(os.path.dirname(__file__), '{file}'), {mode})\n"


def files_below(tree: Path) -> list[Path]:
    return sorted(path for path in tree.rglob("*") if not path.is_dir())


@dataclass(frozen=True)
class Repository:
    folder: Path

    def tree(self, name: str, version: str) -> Path:
        return self.folder / "trees" / f"{name}-{version}"

    def nccl(self, prefix: Path, version: str, cuda: str = "12") -> Path:
        options = {"LIBRARY": "nccl", "VERSION": version, "CUDA": f"{cuda}.0", "NAMES": "wheel", "PREFIX": str(prefix)}
        options |= {"CACHE": str(self.folder / "fakes"), "EXPORTS": "ncclCommShrink" if version == NEW else ""}
        subprocess.run(
            ["cmake", *(f"-D{key}={value}" for key, value in options.items()), "-P", FAKE_INSTALL], check=True
        )
        return prefix / "lib/libnccl.so.3"

    def compile(self, output: Path, code: str, *arguments: str | Path) -> Path:
        output.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cc", "-xc", "-", "-xnone", "-o", output, *arguments], input=code, text=True, check=True)
        return output

    def publish_wheel(self, name: str, version: str, *requirements: str) -> None:
        tree, stem = self.tree(name, version), f"{name.replace('-', '_')}-{version}"
        info = tree / f"{stem}.dist-info"
        info.mkdir(parents=True)
        requires = "".join(f"Requires-Dist: {requirement}\n" for requirement in requirements)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}")
        (info / "WHEEL").write_text("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        record = f"{info.name}/RECORD,,\n"
        for path in files_below(tree):
            digest = base64.urlsafe_b64encode(hashlib.sha256(path.read_bytes()).digest()).decode().rstrip("=")
            record += f"{path.relative_to(tree)},sha256={digest},{path.stat().st_size}\n"
        (info / "RECORD").write_text(record)
        page = self.folder / "simple" / name
        page.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(page / f"{stem}-py3-none-any.whl", "w") as wheel:
            for path in files_below(tree):
                wheel.write(path, path.relative_to(tree))

    def publish_conda(self, name: str, version: str, *depends: str) -> None:
        tree = self.tree(f"conda-{name}", version)
        paths = [
            {
                "_path": str(path.relative_to(tree)),
                "path_type": "hardlink",
                "size_in_bytes": path.stat().st_size,
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            }
            for path in files_below(tree)
        ]
        index = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": "noarch"}
        index |= {"noarch": "generic", "depends": list(depends)}
        (tree / "info").mkdir(parents=True)
        (tree / "info/index.json").write_text(json.dumps(index))
        (tree / "info/paths.json").write_text(json.dumps({"paths_version": 1, "paths": paths}))
        (tree / "info/files").write_text("".join(f"{path['_path']}\n" for path in paths))
        archive = self.folder / "channel/noarch" / f"{name}-{version}-0.tar.bz2"
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "w:bz2") as tar:
            for path in files_below(tree):
                tar.add(path, path.relative_to(tree))
        content = archive.read_bytes()
        index |= {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        listing = archive.with_name("repodata.json")
        packages = json.loads(listing.read_text())["packages"] if listing.exists() else {}
        listing.write_text(json.dumps({"info": {"subdir": "noarch"}, "packages": packages | {archive.name: index}}))

    def publish_user(self, name: str, *requirements: str) -> None:
        """A package that needs the new NCCL, and looks for it in the wheel."""
        package = self.tree(name, "1.0") / name
        code = "int ncclCommShrink(void); int call(void) { return ncclCommShrink(); }"
        library = self.tree("nvidia-nccl-cu12", NEW) / "nvidia/nccl/lib/libnccl.so.3"
        self.compile(package / "_C.so", code, "-shared", "-fPIC", library, "-Wl,-rpath,$ORIGIN/../nvidia/nccl/lib")
        (package / "__init__.py").write_text(IMPORT.format(first="", file="_C.so", mode=0))
        self.publish_wheel(name, "1.0", *requirements)

    def publish_framework_and_extension(self, version: str) -> None:
        """Each release of the extension needs a function that only the same release of the framework has."""
        function = f"only_in_{version.replace('.', '_')}"
        torch, vision = self.tree("torch", version) / "torch", self.tree("vision", version) / "vision"
        shared = ("-shared", "-fPIC")
        core = torch / "lib/libtorch_cpu.so"
        self.compile(core, f"int {function}(void) {{ return 0; }}", *shared, "-Wl,-soname,libtorch_cpu.so")
        self.compile(torch / "_C.so", "int unused;", *shared, "-Wl,--no-as-needed", core, "-Wl,-rpath,$ORIGIN/lib")
        (torch / "__init__.py").write_text(IMPORT.format(first="", file="_C.so", mode=0))
        (torch / "version.py").write_text("cuda = '12.4'\n")
        self.compile(
            vision / "_C.so", f"int {function}(void); int call(void) {{ return {function}(); }}", *shared, core
        )
        (vision / "__init__.py").write_text(IMPORT.format(first="import torch", file="_C.so", mode=0))
        self.publish_wheel("torch", version)
        self.publish_wheel("vision", version, f"torch=={version}")


def publish_all(folder: Path) -> Repository:
    repository = Repository(folder)
    for cuda, version in (("12", OLD), ("12", NEW), ("13", OLD), ("12", "4.0.0")):
        name = f"nvidia-nccl-cu{cuda}"
        repository.nccl(repository.tree(name, version) / "nvidia/nccl", version, cuda)
        repository.publish_wheel(name, version)
    repository.publish_user("pinning", f"nvidia-nccl-cu12=={NEW}")
    repository.publish_user("floating")
    for version in ("2.5.1", "2.6.0"):
        repository.publish_framework_and_extension(version)
    for version in ("1.0", "2.0"):
        repository.publish_wheel("unrelated", version)
        repository.publish_conda("unrelated", version)

    for version in (OLD, NEW, "4.0.0"):
        shutil.copytree(
            repository.tree("nvidia-nccl-cu12", version) / "nvidia/nccl", repository.tree("conda-nccl", version)
        )
        repository.publish_conda("nccl", version)
    code = "int ncclCommShrink(void*); int main(void) { void* result; return ncclCommShrink(&result); }"
    library = repository.tree("conda-nccl", NEW) / "lib/libnccl.so.3"
    repository.compile(repository.tree("conda-app", "1.0") / "bin/app", code, library, "-Wl,-rpath,$ORIGIN/../lib")
    repository.publish_conda("app", "1.0")
    # Stands for the package whose channel a fix takes an absent library from.
    repository.publish_conda("libgcc", "1.0")
    for platform in ("linux-64", "linux-aarch64"):
        (folder / "channel" / platform).mkdir()
        (folder / "channel" / platform / "repodata.json").write_text('{"packages": {}}')
    return repository
