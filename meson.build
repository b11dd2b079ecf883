project(
  'minicc',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'werror=true', 'optimization=2', 'b_pie=false'],
)

add_project_arguments('-D_GNU_SOURCE', '-DMINICC_VERSION="@0@"'.format(meson.project_version()), language: 'c')
fs = import('fs')
root = include_directories('.')
libm = meson.get_compiler('c').find_library('m')

# Loading libraries would be 4% of a small compilation, and position independence 3%.
is_static = get_option('static') and get_option('b_sanitize') == 'none'
add_project_arguments('-fno-pie', language: 'c')
add_project_link_arguments('-no-pie', language: 'c')

# Each folder adds to these. Generated headers come before any source that may include them.
sources = []
generated = []

subdir('tools')
subdir('support')
subdir('middle')
subdir('frontend')
subdir('backend')
subdir('driver')
subdir('runtime/include')

compiler_library = static_library('minicc', sources, generated, include_directories: root, pic: false)
minicc = executable(
  'minicc',
  'driver/main.c',
  link_with: compiler_library,
  link_depends: shipped_headers,
  link_args: is_static ? '-static' : [],
  dependencies: libm,
  install: true,
)

subdir('runtime')
subdir('packaging')
subdir('tests')
