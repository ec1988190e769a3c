"""NCCL's wheels for CUDA 12 and 13 own one file: the last install writes it, and either uninstall removes it."""

import base64
import hashlib
from importlib.metadata import distributions

import pytest
from installers import pip
from releases import OLD_NCCL, TORCH, XGBOOST

LIBRARY = "nvidia/nccl/lib/libnccl.so.2"
REQUIRED_WHEEL = {TORCH: "nvidia-nccl-cu13", XGBOOST: "nvidia-nccl-cu12"}


def owners(env):
    """Each wheel that claims the library, and whether the file on disk is its own."""
    file = env.site_packages / LIBRARY
    digest = hashlib.sha256(file.read_bytes() if file.exists() else b"").digest()
    record = f"{LIBRARY},sha256={base64.urlsafe_b64encode(digest).decode().rstrip('=')},"
    records = {wheel.name: wheel.read_text("RECORD") for wheel in distributions(path=[str(env.site_packages)])}
    return {name: record in text for name, text in records.items() if f"{LIBRARY}," in text}


def cure(gpudeps, env, release):
    fix = gpudeps.fix_for(env, "wheel-overwritten", "libnccl.so.2")
    assert ("uv pip" in fix) == (release.installer == "uv"), "the fix uses another installer"
    cured = env.after(fix)
    assert owners(cured) == {REQUIRED_WHEEL[release]: True}
    assert cured.site_packages / LIBRARY in cured.mapped_by(release.code)
    gpudeps.assert_predicts(cured, release.package, release.code)
    gpudeps.assert_quiet(cured)


@pytest.fixture
def torch_under_cu12(disposable):
    env = disposable(TORCH)
    pip(env, "uv", "install", OLD_NCCL)
    assert owners(env) == {"nvidia-nccl-cu13": False, "nvidia-nccl-cu12": True}
    return env


@pytest.fixture
def xgboost_over_cu13(disposable):
    env = disposable(XGBOOST.plus("nvidia-nccl-cu13==2.32.3"))
    pip(env, "pip", "install", "--force-reinstall", "nvidia-nccl-cu12==2.32.7")
    assert owners(env) == {"nvidia-nccl-cu13": False, "nvidia-nccl-cu12": True}
    return env


def test_uv_overwrites(gpudeps, torch_under_cu12):
    assert "undefined symbol: nccl" in torch_under_cu12.errors_of(TORCH.code)
    cure(gpudeps, torch_under_cu12, TORCH)


@pytest.mark.parametrize("removed", ["nvidia-nccl-cu12", "nvidia-nccl-cu13"])
def test_uv_uninstalls_one(gpudeps, torch_under_cu12, removed):
    pip(torch_under_cu12, "uv", "uninstall", removed)
    env = torch_under_cu12.without_system_copies()
    assert "libnccl.so.2: cannot open shared object file" in env.errors_of(TORCH.code)
    cure(gpudeps, env, TORCH)


def test_pip_overwrites(gpudeps, xgboost_over_cu13):
    cure(gpudeps, xgboost_over_cu13, XGBOOST)


def test_pip_uninstalls_one(gpudeps, xgboost_over_cu13):
    pip(xgboost_over_cu13, "pip", "uninstall", "nvidia-nccl-cu13")
    assert owners(xgboost_over_cu13) == {"nvidia-nccl-cu12": False}
    cure(gpudeps, xgboost_over_cu13, XGBOOST)
