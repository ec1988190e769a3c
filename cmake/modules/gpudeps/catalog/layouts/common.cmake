# Where installs lie: place_*.
macro(_gpudeps_layouts_common cpu triplet)
  # A prefix is a place, or one of these folders or of the library's wheel folders below it.
  set(place_sub_prefixes "build;${lib_name};targets/${cpu}-linux;targets/sbsa-linux;cuda")
  set(place_include_dirs "include/${lib_name};include;include/${triplet};${lib_name};.")
  set(place_library_dirs "lib;lib64;lib/${triplet};.;${triplet};src;lib/Release;src/Release;lib/Debug;src/Debug")
  set(place_toolkit_dirs include targets/${cpu}-linux/include targets/sbsa-linux/include)
  set(place_vendor_prefixes /opt/nvidia)
  # Regular expressions for what lies between a prefix and a file, and between it and a config or pkg-config file.
  set(place_folder "(include|lib|lib64)(/${lib_name}|/[^/]+-linux-[^/]+|/Release|/Debug)?")
  set(place_package_folder "(/share|/lib|/lib64|/lib/[^/]+-linux-[^/]+)?/(pkgconfig|cmake|cmake/[^/]+)$")
  set(place_file "/[^/]+\\.(h|a|lib|dll|so[.0-9]*)$") # a place that is a file stands for its folder
  set(place_shared_name lib{stem}.so.{major})
  set(place_static_names lib{stem}_static.a lib{stem}_static_v{major}.a lib{stem}.a)
  set(place_include_variables ${lib_package}_INCLUDE_DIR ${lib_package}_INCLUDE_DIRS)
  set(place_library_variables ${lib_package}_LIBRARY ${lib_package}_LIBRARIES ${lib_package}_LIB_DIR)
  set(place_path_variables CMAKE_PREFIX_PATH CMAKE_INCLUDE_PATH CMAKE_LIBRARY_PATH)
  set(place_python_variables "Python_EXECUTABLE;Python3_EXECUTABLE;PYTHON_EXECUTABLE;Python_ROOT_DIR;Python3_ROOT_DIR")
  set(place_only_path "NO_CMAKE_PATH;NO_CMAKE_ENVIRONMENT_PATH;NO_CMAKE_SYSTEM_PATH;NO_CMAKE_FIND_ROOT_PATH")
  set(place_package_variables ${lib_package}_DIR ${lib_name}_DIR PKG_CONFIG_PATH PKG_CONFIG_LIBDIR)
  set(place_origins "other;rocm;cuda-toolkit;system;conda;hpc-sdk;pip")
  set(place_origin_patterns ".;/rocm|hipcc;/cuda[-/]|nvcc;^(/usr|/usr/local)?/(lib|include);conda-meta")
  list(APPEND place_origin_patterns "/(comm|math)_libs/;-packages/|dist-info")
  set(place_origin_markers nvidia_*.dist-info conda-meta bin/nvcc bin/hipcc)

  # Not vendored: only the command reads the rest. {python} is the interpreter's X.Y.
  set(place_system_prefixes /usr/local /usr /opt)
  set(place_site_dirs lib/python{python}/site-packages lib64/python{python}/site-packages)
  list(APPEND place_site_dirs lib/python{python}/dist-packages local/lib/python{python}/dist-packages)
  list(APPEND place_site_dirs local/lib/python{python}/site-packages local/lib64/python{python}/site-packages)
  list(APPEND place_site_dirs lib/python3/dist-packages Lib/site-packages)
endmacro()
