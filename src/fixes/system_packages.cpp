// The libraries that slim images lack, with their packages in Debian, Fedora and their kin.
#include "fixes/system_packages.h"

#include <array>

namespace gpudeps {
namespace {

struct SystemPackage {
  std::string_view libraries;
  std::string_view debian;
  std::string_view fedora;
};

// tests/real/frameworks/test_names.py reads these rows.
constexpr auto system_packages = std::to_array<SystemPackage>({
    {"libGL.so.1", "libgl1", "libglvnd-glx"},
    {"libGLX.so.0", "libglx0", "libglvnd-glx"},
    {"libEGL.so.1", "libegl1", "libglvnd-egl"},
    {"libOpenGL.so.0", "libopengl0", "libglvnd-opengl"},
    {"libGLESv2.so.2", "libgles2", "libglvnd-gles"},
    {"libGLU.so.1", "libglu1-mesa", "mesa-libGLU"},
    {"libvulkan.so.1", "libvulkan1", "vulkan-loader"},
    {"libOpenCL.so.1", "ocl-icd-libopencl1", "ocl-icd"},
    {"libglib-2.0.so.0 libgthread-2.0.so.0 libgobject-2.0.so.0 libgio-2.0.so.0", "libglib2.0-0", "glib2"},
    {"libX11.so.6", "libx11-6", "libX11"},
    {"libxcb.so.1", "libxcb1", "libxcb"},
    {"libXext.so.6", "libxext6", "libXext"},
    {"libXrender.so.1", "libxrender1", "libXrender"},
    {"libSM.so.6", "libsm6", "libSM"},
    {"libICE.so.6", "libice6", "libICE"},
    {"libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"},
    {"libfontconfig.so.1", "libfontconfig1", "fontconfig"},
    {"libfreetype.so.6", "libfreetype6", "freetype"},
    {"libdbus-1.so.3", "libdbus-1-3", "dbus-libs"},
    {"libexpat.so.1", "libexpat1", "expat"},
    {"libz.so.1", "zlib1g", "zlib"},
    {"libusb-1.0.so.0", "libusb-1.0-0", "libusb1"},
    {"libgomp.so.1", "libgomp1", "libgomp"},
    {"libatomic.so.1", "libatomic1", "libatomic"},
    {"libgfortran.so.5", "libgfortran5", "libgfortran"},
    {"libsndfile.so.1", "libsndfile1", "libsndfile"},
    {"libibverbs.so.1", "libibverbs1 ibverbs-providers", "libibverbs"},
    {"libmlx5.so.1 libefa.so.1", "ibverbs-providers", "libibverbs"},
    {"librdmacm.so.1", "librdmacm1", "librdmacm"},
    {"libnuma.so.1", "libnuma1", "numactl-libs"},
    {"libdrm.so.2", "libdrm2", "libdrm"},
    {"libdrm_amdgpu.so.1", "libdrm-amdgpu1", "libdrm"},
    {"libelf.so.1", "libelf1", "elfutils-libelf"},
    // A release of a distribution has one major of these.
    {"libavcodec libavdevice libavfilter libavformat libavutil libswresample libswscale", "ffmpeg", "ffmpeg-free"},
});

std::string stem_of_library(const std::string& name) { return name.substr(0, name.find(".so")); }

const SystemPackage* system_package_of(const std::string& name) {
  const auto* found = std::ranges::find_if(system_packages, [&](const SystemPackage& package) {
    const Strings names = words(package.libraries);
    return contains(names, name) || contains(names, stem_of_library(name));
  });
  return found == system_packages.end() ? nullptr : found;
}

}  // namespace

Fix install_system_libraries(const Machine& machine, const Strings& names) {
  if (system_package_of(names.at(0)) == nullptr) return {};
  const Strings installers{"apt-get", "dnf", "microdnf", "yum"};
  const auto installer =
      std::ranges::find_if(installers, [&](const auto& one) { return machine.find_program(one).has_value(); });
  const bool is_debian = installer == installers.begin() || installer == installers.end();
  std::set<std::string> packages;
  std::string one_major;
  for (const std::string& name : names) {
    const SystemPackage* package = system_package_of(name);
    if (package == nullptr) continue;
    for (const std::string& word : words(is_debian ? package->debian : package->fedora)) packages.insert(word);
    if (!has(package->libraries, ".so") && std::ranges::count(names, stem_of_library(name), stem_of_library) == 1)
      one_major = name;
  }
  Strings words_of_line{is_debian ? installers.front() : *installer, "install", "-y"};
  words_of_line.insert(words_of_line.end(), packages.begin(), packages.end());
  // An image's lists of packages are usually deleted.
  const Fix fix = then(is_debian ? as_root(machine, {"apt-get", "update"}) : Fix{}, as_root(machine, words_of_line));
  if (installer == installers.end()) return only("on Debian or Ubuntu", fix);
  return one_major.empty() ? fix : only("if this system's FFmpeg is the one with " + one_major, fix);
}

}  // namespace gpudeps
