# A toolchain file for CMake projects that require C11 or later. CMake takes minicc for GCC 4.2,
# which had no flags for those standards, so they are given here:
#
#     CC=minicc cmake --toolchain "$(minicc -print-file-name=minicc.cmake)" -B build
foreach(year 11 17 23)
  set(CMAKE_C${year}_STANDARD_COMPILE_OPTION -std=c${year})
  set(CMAKE_C${year}_EXTENSION_COMPILE_OPTION -std=gnu${year})
  set(CMAKE_C${year}_STANDARD__HAS_FULL_SUPPORT ON)
endforeach()
