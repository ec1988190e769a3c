#!/usr/bin/env python3
"""Times each command against a peer in the same run, and prints the ratios. docs/performance.md has the results."""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

Command = list[str | Path]

PROGRAM = """int ncclGetVersion(int*); __attribute__((weak)) unsigned long cudnnGetVersion(void);
int main(void) { int version; return ncclGetVersion(&version) + (cudnnGetVersion && !cudnnGetVersion()); }
"""


def seconds(command: Command) -> float:
    """Of CPU time, which a busy machine changes less than the time by the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def megabytes(command: Command) -> float:
    """GNU time measures it, because a child of this process would count Python's memory as its own."""
    done = subprocess.run(
        ["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
    )
    return int(done.stderr.split()[-1]) / 1024


def race(title: str, ours: Command, peer: Command, runs: int) -> None:
    """The two take turns, so that a busy machine slows both. The first turn warms the page cache."""
    answer = subprocess.run(ours, capture_output=True, text=True, check=False)
    if answer.returncode > 1:
        sys.exit(answer.stderr)
    turns = [(seconds(ours), seconds(peer)) for _ in range(runs + 1)][1:]
    own, other = (statistics.median(times) for times in zip(*turns, strict=True))
    print(f"{title:52}{own * 1000:9.1f}{other * 1000:10.1f}{own / other:9.4f}{megabytes(ours):7.1f}", flush=True)


def cold_reads(command: Command, folder: Path) -> tuple[float, int]:
    """The megabytes and requests that the folder's disk serves to a command, once none of its files are cached."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    device = folder.stat().st_dev
    counters = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/stat")
    before = counters.read_text().split()
    seconds(command)
    requests, _, sectors = (
        int(now) - int(then) for now, then in zip(counters.read_text().split()[:3], before[:3], strict=True)
    )
    return sectors / 2048, requests


def link_program(program: Path, libraries: list[Path]) -> None:
    options = f"-Wl,--no-as-needed,--allow-shlib-undefined,-rpath,{libraries[0].parent}"
    subprocess.run(
        ["cc", "-xc", "-", "-xnone", options, *libraries, "-o", program], input=PROGRAM, text=True, check=True
    )


def race_on_program(tool: Path, title: str, program: Path, runs: int) -> None:
    """Only with -r does ldd look up symbols, as `why` always does."""
    race(f"why: {title} / ldd", [tool, "why", program], ["ldd", program], runs)
    race(f"why: {title} / ldd -r", [tool, "why", program], ["ldd", "-r", program], runs)


def make_tree(top: Path, folders: int, library: Path) -> Path:
    for number in range(folders):
        folder = top / str(number % 50) / str(number)
        folder.mkdir(parents=True)
        for name in "abcdefgh":
            (folder / name).touch()
        if number % 100 == 0:
            shutil.copy(library, folder)
    return top


def race_on_scale(tool: Path, scratch: Path) -> None:
    small = scratch / "libnccl.so.2"
    code = "int ncclGetVersion(int* version) { *version = 22602; return 0; }"
    subprocess.run(["cc", "-O2", "-shared", "-xc", "-", "-o", small], input=code, text=True, check=True)
    trees = [make_tree(scratch / f"tree{count}", count, small) for count in (20000, 2000)]
    race("list: 20,000 folders / 2,000", [tool, "list", trees[0]], [tool, "list", trees[1]], 9)


def race_on_import(tool: Path, title: str, prefix: Path) -> None:
    import_torch: Command = [prefix / "bin/python", "-c", "import torch"]
    race(f"doctor: {title} PyTorch / import torch", [tool, "doctor", prefix], import_torch, 5)
    own, own_requests = cold_reads([tool, "doctor", prefix], prefix)
    other, other_requests = cold_reads(import_torch, prefix)
    print(f"{'  cold, in MB':52}{own:9.1f}{other:10.1f}{own / other:9.4f}")
    print(f"{'  cold, in requests':52}{own_requests:9}{other_requests:10}{own_requests / other_requests:9.4f}")


def race_on_wheel(tool: Path, wheel: Path, prefix: Path) -> None:
    os.environ["VIRTUAL_ENV"] = str(prefix)
    race("doctor: PyTorch's wheel / unzip -t", [tool, "doctor", wheel, "--gpu", "sm_90"], ["unzip", "-tq", wheel], 3)


def race_on_extensions(tool: Path, scratch: Path) -> None:
    """Every package has one extension, and they all need a symbol that their library lacks."""
    library, extension = scratch / "libsolver.so", scratch / "_solver.so"
    compiler: Command = ["cc", "-shared", "-fPIC", "-xc", "-", "-xnone", "-Wl,--no-as-needed"]
    subprocess.run([*compiler, "-o", library], input="int solve_old;", text=True, check=True)
    code = "int solve_new(void); int run(void) { return solve_new(); }"
    subprocess.run([*compiler, library, "-o", extension], input=code, text=True, check=True)
    commands: list[Command] = []
    for count in (2000, 200):
        prefix = scratch / f"venv{count}"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
        site = next(prefix.glob("lib/python3*/site-packages"))
        for number in range(count):
            (site / f"package{number}").mkdir()
            shutil.copy(extension, site / f"package{number}")
        commands.append([tool, "doctor", prefix])
    race("doctor: 2,000 faulty extensions / 200", commands[0], commands[1], 5)


def race_on_linked_pytorch(tool: Path, scratch: Path, prefix: Path) -> None:
    program = scratch / "torch-program"
    link_program(program, [prefix / "lib/libtorch.so", prefix / "lib/libnccl.so.2", prefix / "lib/libcudnn.so.9"])
    race_on_program(tool, "the same with PyTorch too", program, 15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, help="a folder with a real libnccl.so.2 and cuDNN 9")
    parser.add_argument("--tool", type=Path, default=Path(__file__).resolve().parent.parent / "build/gpudeps")
    parser.add_argument("--cuobjdump", default="cuobjdump")
    parser.add_argument("--pytorch", type=Path, help="a conda environment with conda-forge's PyTorch for CUDA")
    parser.add_argument("--pip-pytorch", type=Path, help="a venv with PyPI's PyTorch")
    parser.add_argument("--wheel", type=Path, help="the wheel of that PyTorch")
    options = parser.parse_args()
    tool, libraries = options.tool.resolve(), options.libraries.resolve()
    nccl, cudnn = libraries / "libnccl.so.2", libraries / "libcudnn.so.9"
    largest = max(libraries.glob("libcudnn_*.so.9"), key=os.path.getsize)

    print(f"{'':52}{'ms':>9}{'peer ms':>10}{'ratio':>9}{'MB':>7}")
    for title, file in (("NCCL", nccl), ("cuDNN's largest part", largest)):
        race(f"inspect: {title} / cuobjdump", [tool, "inspect", file], [options.cuobjdump, "--list-elf", file], 5)
    with tempfile.TemporaryDirectory() as name:
        program = Path(name) / "program"
        link_program(program, [nccl])
        race_on_program(tool, "a program with NCCL", program, 51)
        link_program(program, [nccl, cudnn])
        race_on_program(tool, "a program with NCCL and cuDNN", program, 51)
        race_on_scale(tool, Path(name))
        race_on_extensions(tool, Path(name))
        if options.pytorch:
            race_on_linked_pytorch(tool, Path(name), options.pytorch)
            race_on_import(tool, "conda's", options.pytorch)
        if options.pip_pytorch:
            race_on_import(tool, "PyPI's", options.pip_pytorch)
        if options.pip_pytorch and options.wheel:
            race_on_wheel(tool, options.wheel, options.pip_pytorch)


if __name__ == "__main__":
    main()
