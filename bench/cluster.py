#!/usr/bin/env python3
"""Times `compare --expect --html` on 100,000 nodes against 10,000. docs/performance.md has the results."""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
SIZES = (10_000, 100_000)
TURNS = 5


def measure(tool: Path, reports: Path, nodes: int) -> tuple[float, float]:
    """The CPU time in seconds, and the peak memory in MB."""
    hosts = f"gpu[{1:0{len(str(nodes))}}-{nodes}]"
    compare = [tool, "compare", reports, "--expect", hosts, "--html", reports.with_suffix(".html")]
    done = subprocess.run(["time", "-f", "%U %S %M", *map(str, compare)], capture_output=True, text=True, check=False)
    if done.returncode != 1:
        sys.exit(done.stderr)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return user + system, kilobytes / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=CHECKOUT / "build/gpudeps")
    tool = parser.parse_args().tool.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        reports = {nodes: Path(scratch) / str(nodes) for nodes in SIZES}
        for nodes, path in reports.items():
            with path.open("w") as file:
                subprocess.run([CHECKOUT / "scripts/sample_cluster.py", str(nodes)], stdout=file, check=True)
        # The sizes take turns, so that a busy machine slows both.
        turns = [{nodes: measure(tool, path, nodes) for nodes, path in reports.items()} for _ in range(TURNS)]
        seconds = {nodes: statistics.median(turn[nodes][0] for turn in turns) for nodes in SIZES}
        print(f"{'nodes':>8}{'input MB':>10}{'CPU s':>8}{'ratio':>7}{'peak MB':>9}{'page MB':>9}")
        for nodes, path in reports.items():
            print(
                f"{nodes:8}{path.stat().st_size / 1e6:10.1f}{seconds[nodes]:8.2f}"
                f"{seconds[nodes] / seconds[SIZES[0]]:7.1f}{turns[0][nodes][1]:9.1f}"
                f"{path.with_suffix('.html').stat().st_size / 1e6:9.2f}"
            )


if __name__ == "__main__":
    main()
