"""Servers and suites with hundreds of extensions, as their makers advise installing them."""

import installers
import pytest
from releases import GROMACS, RAPIDS, SGLANG, VLLM


@pytest.mark.parametrize("release", [VLLM, SGLANG, RAPIDS, GROMACS], ids=lambda release: release.folder)
def test_doctor_raises_no_alarm(gpudeps, cache, release):
    env = installers.install(release, cache / release.folder, cache)
    gpudeps.assert_quiet(env)
    _, report = gpudeps.ask(env, "doctor", "--gpu", "sm_90", "--driver", "580.95.05")
    assert any(verdict["uses_gpu"] for verdict in report["verdicts"])
