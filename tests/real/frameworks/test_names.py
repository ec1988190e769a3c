"""Each name and release that a fix can print is in the real index."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import tomllib

CHECKOUT = Path(__file__).resolve().parents[3]
PACKAGES = {path.stem: tomllib.loads(path.read_text()) for path in sorted(CHECKOUT.glob("data/packages/*.toml"))}
INSTALLS = {name: package["install"] for name, package in PACKAGES.items() if "install" in package}


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


@cache
def releases_of(name):
    listing = output_of(sys.executable, "-m", "pip", "index", "versions", "--ignore-requires-python", name)
    return re.findall(r"[0-9][^, \n]*", listing.partition("Available versions:")[2].partition("\n")[0])


def catalog_values(field):
    files = CHECKOUT.glob("cmake/modules/gpudeps/catalog/**/*.cmake")
    return {value for file in files for value in re.findall(rf'set\(lib_{field} "?([^")$]+)"?\)', file.read_text())}


def test_required_wheels_exist():
    offers = [offer for install in INSTALLS.values() for offer in install.get("offer", []) if "requirement" in offer]
    assert offers
    for offer in offers:
        releases = releases_of(re.match(r"[\w-]+", offer["requirement"])[0])
        first = offer.get("since", "")
        assert any(release.startswith(first) for release in releases), offer


def test_releases_and_their_companions_exist():
    pins = []
    for name, install in INSTALLS.items():
        for release in install.get("release", []):
            pins += [(PACKAGES[name]["distributions"][0], release["version"]), *release.get("companions", {}).items()]
    assert pins
    assert [(name, version) for name, version in pins if version and version not in releases_of(name)] == []


def test_wheels_of_the_libraries_exist():
    wheels = {name.replace("{cuda}", "12") for name in catalog_values("wheel")}
    assert wheels
    assert [name for name in wheels if not releases_of(name)] == []


def test_conda_packages_exist():
    if not shutil.which("micromamba"):
        pytest.skip("micromamba must be on PATH")
    specs = {install["conda"] for install in INSTALLS.values() if "conda" in install}
    specs |= catalog_values("conda_package") | {"cudatoolkit=11.8"}
    search = ("micromamba", "search", "--json", "--override-channels", "-c", "conda-forge")
    assert [spec for spec in specs if not json.loads(output_of(*search, spec))["result"]["pkgs"]] == []


def test_debians_packages_exist():
    if not shutil.which("apt-cache"):
        pytest.skip("this is not Debian")
    rows = re.findall(r'{"lib[^"]+", "([^"]+)", "', (CHECKOUT / "src/fixes/system_packages.cpp").read_text())
    assert len(rows) > 30
    assert [name for row in rows for name in row.split() if not output_of("apt-cache", "show", name)] == []
