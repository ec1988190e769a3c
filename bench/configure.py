#!/usr/bin/env python3
"""Times a configure with gpudeps against one with a bare find_path and find_library, in the same run."""

import argparse
import resource
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def cpu_seconds(command: list[str]) -> float:
    """CPU time is steadier than the clock on a machine that others use too."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def remove_tree(build: Path) -> None:
    shutil.rmtree(build, ignore_errors=True)


def remove_journal(build: Path) -> None:
    for journal in build.glob("gpudeps/*.journal"):
        journal.unlink()


def compare(
    title: str, commands: dict[str, list[str]], builds: Path, runs: int, forget: Callable[[Path], None]
) -> None:
    times: dict[str, list[float]] = {way: [] for way in commands}
    for _ in range(runs):
        for way, command in commands.items():
            forget(builds / way)
            times[way].append(cpu_seconds([*command, "-B", str(builds / way)]))
    for way, own in times.items():
        ratio = statistics.median(mine / bare for mine, bare in zip(own, times["bare"], strict=True))
        print(f"{title:16}{way:10}{statistics.median(own) * 1000:8.1f} ms{ratio:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=["NCCL", "CUDNN"])
    parser.add_argument("root", nargs="?", help="an install with a lib<name>.so link; by default both ways search")
    parser.add_argument("--cmake", default="cmake")
    parser.add_argument("--languages", default="C;CXX", help="what the project enables; CMake's own default")
    parser.add_argument("--generator", default="Ninja")
    parser.add_argument("--runs", type=int, default=15, help="first configures; there are four times as many others")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        output = scratch / "module" / f"Find{options.package}.cmake"
        subprocess.run([options.cmake, f"-DOUTPUT={output}", "-P", CHECKOUT / "cmake/vendor.cmake"], check=True)
        bare = [options.cmake, "-G", options.generator, "-S", str(CHECKOUT / "bench/configure")]
        bare += [f"-DPACKAGE={options.package}", f"-D{options.package}_ROOT={options.root or ''}"]
        bare += [f"-DLANGUAGES={options.languages}"]
        commands = {
            "bare": bare,
            "checkout": [*bare, f"-DCMAKE_MODULE_PATH={CHECKOUT}/cmake/modules"],
            "vendored": [*bare, f"-DCMAKE_MODULE_PATH={output.parent}"],
        }
        compare("first configure", commands, scratch, options.runs, remove_tree)
        compare("reconfigure", commands, scratch, options.runs * 4, lambda _: None)
        compare("new search", commands, scratch, options.runs * 4, remove_journal)


if __name__ == "__main__":
    main()
