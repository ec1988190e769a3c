# Ways to install gpudeps that need no network and no second build of the command.
include(register.cmake)
# Each install writes a manifest into the build tree.
register_shell_cases(install TIMEOUT 300 RESOURCE_LOCK install_manifest)
