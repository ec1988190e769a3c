"""Releases installed as their makers advise."""

import installers
import pytest
import releases


@pytest.fixture(params=releases.ALL, ids=lambda release: release.folder)
def release(request):
    return request.param


@pytest.fixture(params=["this-machine", "no-system-copies"])
def env(request, release, cache):
    env = installers.install(release, cache / release.folder, cache)
    if release.needs_library_path:
        env = env.with_library_path(*env.wheel_folders())
    return env if request.param == "this-machine" else env.without_system_copies()


def test_why_equals_what_the_process_maps(gpudeps, env, release):
    gpudeps.assert_predicts(env, release.package, release.code)


def test_doctor_raises_no_alarm(gpudeps, env):
    gpudeps.assert_quiet(env)
