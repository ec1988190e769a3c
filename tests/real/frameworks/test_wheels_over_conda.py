"""Wheels on top of conda's packages. conda's PyTorch preloads NVIDIA's."""

import pytest
from installers import pip
from releases import CONDA_SCIPY, CONDA_TORCH, CUBLAS_12, CUDNN_9_10


def test_wheels_bring_in_the_systems_libstdcxx(gpudeps, disposable):
    env = disposable(CONDA_TORCH)
    pip(env, "pip", "install", CUBLAS_12, CUDNN_9_10)
    if "`CXXABI_1.3.15' not found" not in env.errors_of(CONDA_TORCH.code):
        gpudeps.assert_predicts(env, "torch", CONDA_TORCH.code)
        pytest.skip("this machine's libstdc++ is new enough for conda's PyTorch")

    cured = env.after(gpudeps.fix_for(env, "runtime-too-old", "CXXABI_1.3.15"))
    gpudeps.assert_predicts(cured, "torch", CONDA_TORCH.code)

    # The wheel's cuBLAS is also older than conda's cuSOLVER needs, which shows only on first use of torch.linalg.
    linalg = "import ctypes, torch; ctypes.CDLL(torch.__path__[0] + '/lib/libtorch_cuda_linalg.so')"
    assert "undefined symbol: cublasSetEnvironmentMode" in cured.errors_of(linalg)
    cured = cured.after(gpudeps.fix_for(cured, "missing-symbol", "cublasSetEnvironmentMode"))
    cured.mapped_by(linalg)
    gpudeps.assert_quiet(cured)


def test_a_wheel_that_is_imported_first_keeps_condas_libstdcxx_out(gpudeps, disposable):
    env = disposable(CONDA_SCIPY)
    pip(env, "pip", "install", "pyarrow==27.0.0")
    env.mapped_by("import scipy.optimize, pyarrow")
    if "`CXXABI_1.3.15' not found" not in env.errors_of("import pyarrow, scipy.optimize"):
        gpudeps.assert_quiet(env)
        pytest.skip("this machine's libstdc++ is new enough for conda's SciPy")

    cured = env.after(gpudeps.fix_for(env, "load-order", "pyarrow", "CXXABI_1.3.15"))
    cured.mapped_by("import pyarrow, scipy.optimize")
    gpudeps.assert_quiet(cured)
