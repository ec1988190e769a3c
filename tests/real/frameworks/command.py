"""Asks gpudeps through its JSON interface, and holds the answers against the real process."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from environment import Environment

# A stated target keeps this machine's own GPU and driver out of the verdict.
DOCTOR = ("doctor", "--strict", "--gpu", "sm_90", "--driver", "580.95.05")


def library_of(name: str) -> str:
    return name.partition(".so")[0]


@dataclass(frozen=True)
class Gpudeps:
    program: Path

    def ask(self, env: Environment, *arguments: str) -> tuple[int, dict[str, Any]]:
        done = env.run(self.program, *arguments, "--json")
        assert done.returncode in (0, 1) and done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    def assert_predicts(self, env: Environment, package: str, code: str) -> None:
        mapped = env.mapped_by(code)
        _, report = self.ask(env, "why", package)
        # An unversioned spelling is listed because a file holds it as text, whether or not it is opened.
        loads = [load for load in report["loads"] if load["path"] and not load["name"].endswith(".so")]

        # cuDNN's parts, and names that are opened on demand, may be listed without having been reached.
        reached = {library_of(path.name) for path in mapped} | {
            library_of(load["name"])
            for load in loads
            if (load["needed_by"] or load["via"] == "preload") and not load["name"].startswith("libcudnn_")
        }
        said = {Path(load["path"]).resolve(): load["version"] for load in loads if library_of(load["name"]) in reached}
        assert set(said) == set(mapped)
        versions = {path: version for path, version in mapped.items() if version}
        assert {path: said[path] for path in versions} == versions

    def alarms(self, env: Environment) -> list[dict[str, Any]]:
        status, report = self.ask(env, *DOCTOR)
        alarms = [finding for finding in report["findings"] if finding["severity"] != "note"]
        assert status == (1 if alarms else 0)
        return alarms

    def assert_quiet(self, env: Environment) -> None:
        assert self.alarms(env) == []

    def fix_for(self, env: Environment, code: str, *naming: str | Path) -> str:
        """The fix of the first finding that has this code and names all of these."""
        alarms = self.alarms(env)
        fixes = [
            finding["fix"]
            for finding in alarms
            if finding["code"] == code
            and all(str(word) in "\n".join([finding["message"], *finding["paths"]]) for word in naming)
        ]
        assert fixes, f"no {code} names {naming}: {json.dumps(alarms, indent=2)}"
        assert fixes[0] and "\n" not in fixes[0], "a fix is one shell line"
        return str(fixes[0])
