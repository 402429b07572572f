# A project of your own that links an installed buygate.
cmake_minimum_required(VERSION 3.18)
project(example LANGUAGES C)

find_package(buygate 0.1 REQUIRED)
add_executable(example example.c)
target_link_libraries(example PRIVATE buygate::buygate)
