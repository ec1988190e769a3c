"""Each library is taken away in turn, and gpudeps must miss it just when the framework's own check does."""

from contextlib import contextmanager

import pytest
from releases import CUPY, JAX, TENSORFLOW

# The calls of its check at the start, without the count of devices. CUPTI 13 tells its version only to a driver.
JAX_CHECK = """
import ctypes, jax_plugins.xla_cuda13 as plugin
plugin._load_nvidia_libraries()
from jax_cuda13_plugin import _versions
for name in ("cuda_runtime", "cudnn", "cufft", "cublas", "cusparse"):
    getattr(_versions, name + "_get_version")()
ctypes.CDLL("libcupti.so.13")
"""

# A status that is well is stored as 1.
TENSORFLOW_CHECK = """
import ctypes, os, tensorflow
framework = ctypes.CDLL(os.path.dirname(tensorflow.__file__) + "/libtensorflow_framework.so.2")
status = ctypes.c_uint64()
framework._ZN3tsl8internal9DsoLoader22TryDlopenCUDALibrariesEv(ctypes.byref(status))
assert status.value == 1
"""

# Even arithmetic compiles a kernel. The other libraries are asked for only by those who use them.
CUPY_CHECK = "import cupy; from cupy_backends.cuda.libs import nvrtc; nvrtc.getVersion()"

LIBRARIES = ("cudart", "cublas", "cublasLt", "cufft", "curand", "cusolver", "cusparse", "nvJitLink", "nvrtc", "cupti")


@contextmanager
def without(files):
    for file in files:
        file.rename(file.with_name("hidden-" + file.name))
    yield
    for file in files:
        file.with_name("hidden-" + file.name).rename(file)


@pytest.mark.parametrize(
    ("release", "check"),
    [(JAX, JAX_CHECK), (TENSORFLOW, TENSORFLOW_CHECK), (CUPY, CUPY_CHECK)],
    ids=["jax", "tensorflow", "cupy"],
)
def test_verdict_follows_the_frameworks_own_check(gpudeps, disposable, release, check):
    env = disposable(release).without_system_copies()
    theirs, ours = {}, {}
    for library in ["nothing", "cudnn", "nccl", *LIBRARIES]:
        with without(list(env.site_packages.glob(f"nvidia/*/lib/lib{library}.so*"))):
            theirs[library] = env.run(env.python, "-B", "-c", check).returncode == 0
            _, report = gpudeps.ask(env, "why", release.package, "--gpu", "sm_90", "--driver", "580.95.05")
            ours[library] = report["verdicts"][0]["uses_gpu"]
    assert theirs["nothing"] and not all(theirs.values())
    assert ours == theirs
