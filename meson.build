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
  link_args: '-no-pie', # relocating the tables would be 2% of a small compilation
  dependencies: libm,
  install: true,
)

subdir('runtime')
subdir('packaging')
subdir('tests')
