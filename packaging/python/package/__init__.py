"""The CMake files of gpudeps, for build backends. The command is a program of its own."""
