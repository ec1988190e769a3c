cmake_minimum_required(VERSION 3.18)
project(consumer C)

find_package(reduce REQUIRED)
add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE reduce::reduce)
