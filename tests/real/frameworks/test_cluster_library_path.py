"""A cluster's older libraries on LD_LIBRARY_PATH."""

from releases import CONDA_TORCH, TORCH


def folders_of_cudnn(env, release):
    return {path.parent for path in env.mapped_by(release.code) if path.name.startswith("libcudnn")}


def cure_mixed_cudnn(gpudeps, env, release, older):
    cured = env.after(gpudeps.fix_for(env, "mixed-cudnn", older))
    (folder,) = folders_of_cudnn(cured, release)
    assert folder.is_relative_to(env.prefix)
    gpudeps.assert_predicts(cured, release.package, release.code)
    gpudeps.assert_quiet(cured)


def test_older_cudnn_stops_the_wheels_parts_from_loading(gpudeps, disposable, cluster):
    older = cluster / "cudnn/lib"
    env = disposable(TORCH).with_library_path(older)
    assert "Cannot load symbol cudnnCreateTensorDescriptor" in env.errors_of(TORCH.code)
    cure_mixed_cudnn(gpudeps, env, TORCH, older)


def test_older_cudnn_silently_replaces_condas_parts(gpudeps, disposable, cluster):
    older = cluster / "cudnn/lib"
    env = disposable(CONDA_TORCH).with_library_path(older)
    assert folders_of_cudnn(env, CONDA_TORCH) == {env.prefix / "lib", older}
    cure_mixed_cudnn(gpudeps, env, CONDA_TORCH, older)


def test_older_nccl_does_not_reach_torch(gpudeps, disposable, cluster):
    env = disposable(TORCH).with_library_path(cluster / "nccl/lib")
    gpudeps.assert_predicts(env, "torch", TORCH.code)
    gpudeps.assert_quiet(env)


def test_import_order_decides_between_two_nccls(gpudeps, disposable, cluster):
    # CuPy for CUDA 12 passes over the wheel for CUDA 13, and takes what the loader offers.
    env = disposable(TORCH.plus("cupy-cuda12x==13.6.0")).with_library_path(cluster / "nccl/lib")
    torch_first, cupy_first = "import torch, cupy.cuda.nccl", "import cupy.cuda.nccl, torch"
    wanted = env.mapped_by(torch_first)
    assert wanted[env.site_packages / "nvidia/nccl/lib/libnccl.so.2"] == "2.32.3"
    assert "undefined symbol: nccl" in env.errors_of(cupy_first)

    cured = env.after(gpudeps.fix_for(env, "load-order", "torch", "cupy"))
    assert cured.mapped_by(cupy_first) == cured.mapped_by(torch_first) == wanted

    # What is left is CuPy's want of CUDA 12's NVRTC.
    assert {alarm["code"] for alarm in gpudeps.alarms(cured)} == {"not-installed", "cuda-mismatch"}
    assert "libnvrtc.so.12: cannot open" in cured.errors_of("import cupy.cuda.jitify")
    cured.after(gpudeps.fix_for(cured, "not-installed", "libnvrtc.so.12")).mapped_by("import cupy.cuda.jitify")
