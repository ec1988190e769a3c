"""Packages that do not look in cuDNN's wheel by themselves."""

import pytest
from installers import pip
from releases import CTRANSLATE2_CUDNN, CUDNN_8, ONNXRUNTIME_CU12

SYMPTOMS = {
    CTRANSLATE2_CUDNN: "Unable to load any of {libcudnn_ops.so.9.1.0,",
    ONNXRUNTIME_CU12: "Failed to create CUDAExecutionProvider. Require cuDNN 9.*",
}


@pytest.fixture(params=SYMPTOMS, ids=lambda release: release.package)
def release(request):
    return request.param


def assert_cured(gpudeps, env, release, wheels):
    assert wheels / "nvidia/cudnn/lib/libcudnn_ops.so.9" in env.mapped_by(release.code)
    gpudeps.assert_predicts(env, release.package, release.code)
    gpudeps.assert_quiet(env)


def test_wheel_is_installed_but_unreachable(gpudeps, disposable, release):
    env = disposable(release).without_system_copies()
    assert SYMPTOMS[release] in env.errors_of(release.code)
    assert_cured(gpudeps, env.after(gpudeps.fix_for(env, "unreachable", "libcudnn")), release, env.site_packages)


def test_only_the_other_major_is_installed(gpudeps, disposable, release):
    env = disposable(release)
    pip(env, "uv", "install", CUDNN_8)
    env = env.with_library_path(*env.wheel_folders()).without_system_copies()
    assert SYMPTOMS[release] in env.errors_of(release.code)
    fix = gpudeps.fix_for(env, "not-installed", "8.9.7")
    assert "uv pip" in fix, "the fix uses another installer"
    # The missing major goes beside the one that is there, which something else may need.
    assert_cured(gpudeps, env.after(fix), release, env.prefix / "opt/cudnn9")
    assert (env.site_packages / "nvidia/cudnn/lib/libcudnn.so.8").exists()
