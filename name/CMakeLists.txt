# For add_subdirectory and FetchContent. It gives the targets that find_package gives, and builds
# only those that a project links. library.mk is the build that installs.
cmake_minimum_required(VERSION 3.13)

file(STRINGS pgname/unsized.h version_line REGEX "^#define PGNAME_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(pgname VERSION ${version} LANGUAGES C)

# Setting it in the cache would unset the variable of a parent project.
if(NOT DEFINED PGNAME_SIZES)
  set(PGNAME_SIZES 32 64 128 256 512 CACHE STRING "The sizes of name for which libpgname has targets")
endif()

find_program(PGNAME_GPERF gperf)
if(NOT PGNAME_GPERF)
  message(FATAL_ERROR "libpgname needs gperf. Install it, or set PGNAME_GPERF to its path.")
endif()
add_custom_command(OUTPUT keywords.inc
  COMMAND "${PGNAME_GPERF}" --output-file=keywords.inc "${PROJECT_SOURCE_DIR}/unsized/keywords.gperf"
  DEPENDS unsized/keywords.gperf
  VERBATIM)
add_custom_target(pgname_keywords DEPENDS keywords.inc)

file(GLOB sources CONFIGURE_DEPENDS unsized/*.c sized/*.c sized/paths/*.c)

function(pgname_add_library target type size)
  add_library(${target} ${type} EXCLUDE_FROM_ALL ${sources})
  add_library(pgname::${target} ALIAS ${target})
  add_dependencies(${target} pgname_keywords)
  target_compile_definitions(${target} PUBLIC PGNAME_DATALEN=${size})
  target_include_directories(${target} SYSTEM PUBLIC "${PROJECT_SOURCE_DIR}" PRIVATE "${PROJECT_BINARY_DIR}")
  # A project that names no build type should not lose the library's speed.
  target_compile_options(${target} PRIVATE $<$<STREQUAL:$<CONFIG>,>:-O2>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME pgname${size}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    C_STANDARD 11
    UNITY_BUILD OFF # each CPU path compiles the same functions
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
endfunction()

foreach(size IN LISTS PGNAME_SIZES)
  pgname_add_library(pgname${size} SHARED ${size})
  pgname_add_library(pgname${size}_static STATIC ${size})
endforeach()
