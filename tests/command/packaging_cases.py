"""Prints seeded random versions or requirements as JSON, each with what `packaging` makes of it."""

import json
import random
import sys

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

rng = random.Random(440)


def pick(*choices):
    return rng.choice(choices)


def sometimes(text, chance=0.25):
    return text if rng.random() < chance else ""


def release():
    return ".".join(pick("0", "1", "1", "01", "2", "10") for _ in range(pick(1, 2, 2, 3, 5)))


def suffix(*spellings):
    return sometimes(pick("", ".", "-", "_") + pick(*spellings) + pick("", "0", "1", ".2", "-1"))


def version(start=None):
    return (
        sometimes("v", 0.05)
        + sometimes("1!", 0.05)
        + (start or release())
        + suffix("a", "alpha", "B", "beta", "c", "rc", "pre", "preview")
        + pick(suffix("post", "rev", "r"), sometimes("-1"))
        + suffix("dev", "DEV")
        + sometimes("+" + pick("cpu", "CU128", "cu128.1", "1", "2-a", "10"))
    )


def specifier(own):
    start = ".".join(map(str, own.release))
    sign = pick("==", "==", "!=", "<=", ">=", "<", ">", "~=")
    # Releases of packaging differ on < and > with a suffix, on other spellings after ~=, and on epochs and .*
    if sign in "<>":
        return sign + pick(start, release())
    if sign == "~=" or own.epoch:
        return sign + str(Version(version(start)))
    return sign + sometimes(" ") + pick(version(start), version(), pick(start, start.split(".")[0], "1") + ".*")


def version_case():
    start = release()
    text = version(start)
    if rng.random() < 0.2:
        at = rng.randrange(len(text) + 1)
        text = text[:at] + pick(*".-+!x ") + text[at:]
    case = {"version": text, "other": version(pick(start, None))}
    try:
        own, other = Version(text), Version(case["other"])
    except InvalidVersion:
        return case | {"is_valid": False}
    specifiers = ",".join(specifier(own) for _ in range(pick(1, 1, 2)))
    try:
        satisfies = SpecifierSet(specifiers).contains(own, prereleases=True)
    except InvalidSpecifier:
        satisfies = None
    return case | {
        "is_valid": True,
        "order": (own > other) - (own < other),
        "specifiers": specifiers,
        "satisfies": satisfies,
    }


def marker(depth=0):
    if depth < 3 and rng.random() < 0.5:
        text = marker(depth + 1) + pick(" and ", " or ") + marker(depth + 1)
        return pick(text, f"({text})")
    texts = pick("==", "!=", " in ", " not in ")
    variable, sign, value = pick(
        ("python_version", pick("<", "<=", "==", "!=", ">=", ">", "~="), pick("3.9", "3.12", "3.13")),
        ("python_full_version", pick("<", ">="), pick("3.12", "3.13.0", "3.10.4")),
        ("platform_machine", texts, pick("x86_64", "aarch64", "x86_64 AMD64")),
        ("sys_platform", texts, pick("linux", "win32")),
        ("platform_system", texts, pick("Linux", "Darwin")),
        ("extra", pick("==", "!="), pick("gpu", "with-cuda")),
    )
    value = pick(f"'{value}'", f'"{value}"')
    is_reversed = variable != "python_full_version" and rng.random() < 0.2
    return pick("", " ").join([value, sign, variable] if is_reversed else [variable, sign, value])


def requirement_case():
    specifiers = pick("", "==1.1", ">=1, <2", "(~= 1.0.2)", "!=1.*", "===1.1", " @ https://example.org/a;b.whl ")
    line = pick("a", "A_b.c", "nvidia-nccl-cu12") + sometimes(" ") + sometimes(pick("[x]", "[ a_b , C ]")) + specifiers
    line += sometimes(pick(";", " ; ") + marker(), 0.9)
    python, machine, extra = pick("3.9", "3.12", "3.13"), pick("x86_64", "aarch64"), pick("", "gpu", "with-cuda")
    environment = {
        "python_version": python,
        "python_full_version": python + ".7",
        "platform_machine": machine,
        "sys_platform": "linux",
        "platform_system": "Linux",
        "extra": extra,
    }
    parsed = Requirement(line)
    answers = [
        canonicalize_name(parsed.name),
        sorted(map(canonicalize_name, parsed.extras)),
        parsed.url or "",
        parsed.specifier.contains("1.1"),
        parsed.marker is None or parsed.marker.evaluate(environment),
    ]
    return {"line": line, "python": python, "machine": machine, "extra": extra, "answers": answers}


make, count = {"versions": (version_case, 4000), "requirements": (requirement_case, 1000)}[sys.argv[1]]
json.dump([make() for _ in range(count)], sys.stdout)
