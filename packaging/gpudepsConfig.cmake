# find_package(gpudeps) puts the find modules first on CMAKE_MODULE_PATH, so that find_package(NCCL) uses them.
cmake_policy(VERSION 3.18...4.4)
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/modules")
list(REMOVE_DUPLICATES CMAKE_MODULE_PATH)
