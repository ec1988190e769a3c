"""A machine with Debian's ROCm 7, or with none, and one AMD GPU that exists only in /sys and /dev."""

from machine import CACHE, HERE, Machine

PACKAGES = CACHE / "rocm-7"


class RocmMachine(Machine):
    def __init__(self, folder, packages=PACKAGES):
        super().__init__(folder, packages)
        self.write("/sys/class/kfd/kfd/topology/nodes/0/properties", "gfx_target_version 0")
        self.sh("mkdir /dev/dri; mknod -m 666 /dev/kfd c 510 0; mknod -m 666 /dev/dri/renderD128 c 226 128")
        self.put_in_gpu("gfx1100")

    def put_in_gpu(self, name):
        code = int(name[3:-2]) * 10000 + int(name[-2], 16) * 100 + int(name[-1], 16)
        properties = f"gfx_target_version {code}\ndrm_render_minor 128"
        self.write("/sys/class/kfd/kfd/topology/nodes/1/properties", properties)
        self.environment["STAND_IN_GPU"] = name

    def build_rocblas_probe(self):
        self.sh(f"cc -shared -fPIC -D__HIP_PLATFORM_AMD__ -o /run/device.so {HERE}/hip_device.c")
        self.sh(f"cc -o /srv/app {HERE}/rocblas_probe.c -l:librocblas.so.5")

    def rocblas_finds_kernels(self):
        done = self.start("LD_PRELOAD=/run/device.so ./app")
        assert done.returncode == 0 or "rocBLAS error: Cannot read" in done.stderr, done.stderr
        return done.returncode == 0
