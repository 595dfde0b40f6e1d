# cmake -S docs/examples -B examples -DCMAKE_PREFIX_PATH=DIR, where DIR is Basalt's prefix.
cmake_minimum_required(VERSION 3.18)
project(basalt_examples C)

find_package(Basalt 0.1 REQUIRED)
add_executable(host_arrays host_arrays.c)
target_link_libraries(host_arrays Basalt::basalt m)

# The drop-in goes before the LAPACK that the program already uses.
find_package(LAPACK REQUIRED)
add_executable(lapack lapack.c)
target_link_libraries(lapack Basalt::lapack LAPACK::LAPACK m)
