"""Paddle 2 opens whichever cuDNN has the plain name, and its wheel brings none."""

from installers import pip
from releases import CUDNN_9_1, PADDLE

ASK_FOR_CUDNN = "import paddle; print(paddle.get_cudnn_version())"


def with_cudnn_from(env, wheels, major):
    """As a toolkit has it: on the library path, and with the link that the wheel lacks."""
    (wheels / "nvidia/cudnn/lib/libcudnn.so").symlink_to(f"libcudnn.so.{major}")
    return env.with_library_path(*sorted(wheels.glob("nvidia/*/lib")))


def test_only_its_own_major_of_cudnn_is_no_fault(gpudeps, disposable, scratch):
    env = disposable(PADDLE)
    own = with_cudnn_from(env, env.site_packages, 8)
    assert own.check(own.python, "-c", ASK_FOR_CUDNN).split() == ["8600"]
    gpudeps.assert_quiet(own)

    pip(env, "uv", "install", "--target", str(scratch / "toolkit"), "--no-deps", CUDNN_9_1)
    other = with_cudnn_from(env, scratch / "toolkit", 9)
    assert other.check(other.python, "-c", ASK_FOR_CUDNN).split() == ["90100"]
    assert "cuDNN 8" in gpudeps.fix_for(other, "cuda-mismatch", "8.6.0", "9.1.0")
