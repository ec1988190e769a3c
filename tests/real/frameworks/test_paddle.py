"""Paddle 2 opens whichever cuDNN and cuBLAS have the plain names, and its wheel brings neither."""

from installers import pip
from releases import CUDNN_9_1, PADDLE

ASK_FOR_CUDNN = "import paddle; print(paddle.get_cudnn_version())"


def with_libraries_from(env, wheels):
    """As a toolkit has them: on the library path, and with the links that the wheels lack."""
    for library in (*wheels.glob("nvidia/cudnn/lib/libcudnn.so.*"), *wheels.glob("nvidia/cublas/lib/libcublas.so.*")):
        library.with_suffix("").symlink_to(library.name)
    return env.with_library_path(*sorted(wheels.glob("nvidia/*/lib")))


def test_only_its_own_major_of_cudnn_is_no_fault(gpudeps, disposable, scratch):
    env = disposable(PADDLE)
    own = with_libraries_from(env, env.site_packages)
    assert own.check(own.python, "-c", ASK_FOR_CUDNN).split() == ["8600"]
    gpudeps.assert_quiet(own)

    pip(env, "uv", "install", "--target", str(scratch / "toolkit"), "--no-deps", CUDNN_9_1)
    other = with_libraries_from(env, scratch / "toolkit")
    assert other.check(other.python, "-c", ASK_FOR_CUDNN).split() == ["90100"]
    cured = other.after(gpudeps.fix_for(other, "cuda-mismatch", "9.1.0"))
    assert cured.check(cured.python, "-c", ASK_FOR_CUDNN).split() == ["8906"]
