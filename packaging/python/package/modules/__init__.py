"""The find modules. scikit-build-core puts this folder on CMAKE_MODULE_PATH."""
