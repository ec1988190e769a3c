import shutil
import sys
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("command")

import installers  # noqa: E402
from command import Gpudeps  # noqa: E402
from releases import CUDNN_9_1, OLD_NCCL  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--gpudeps", type=Path, required=True, help="the command under test")
    parser.addoption("--installs", type=Path, required=True, help="the folder that keeps real installs between runs")


@pytest.fixture(scope="session")
def gpudeps(pytestconfig):
    return Gpudeps(pytestconfig.getoption("--gpudeps").resolve())


@pytest.fixture(scope="session")
def cache(pytestconfig):
    folder = pytestconfig.getoption("--installs").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture
def scratch(cache):
    """On the cache's file system, so that installers can link files rather than copy them."""
    folder = Path(tempfile.mkdtemp(prefix="scratch-", dir=cache))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def disposable(scratch, cache):
    """Installs a release afresh, for a test to break."""

    def install(release):
        # The space makes every fix prove its quoting. conda does not support one.
        name = "env" if release.installer == "conda" else "my env"
        return installers.install(release, scratch / name, cache)

    return install


@pytest.fixture
def cluster(scratch, cache):
    """Old releases outside any environment, as a module system offers them: nccl/lib and cudnn/lib."""
    unpacked = scratch / "unpacked"
    shell = installers.activate(unpacked, "uv", cache)
    shell.check(
        "uv", "pip", "install", "--python", sys.executable, "--target", unpacked, "--no-deps", OLD_NCCL, CUDNN_9_1
    )
    return (unpacked / "nvidia").rename(scratch / "modules")
