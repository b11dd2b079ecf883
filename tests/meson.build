subdir('fuzz')

criterion = dependency('criterion', required: get_option('criterion'))
if not criterion.found()
  subdir_done()
endif

subdir('unit')

harness_paths = static_library(
  'harness-paths',
  'harness/files.c',
  c_args: [
    '-DBUILT_MINICC="@0@"'.format(minicc.full_path()),
    '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  ],
  include_directories: root,
  dependencies: criterion,
)

run_tests = executable(
  'run-tests',
  'harness/command.c',
  'harness/debugger_suite.c',
  'harness/program_suites.c',
  'harness/test_file.c',
  'harness/text_suites.c',
  unit_tests,
  include_directories: root,
  link_with: [harness_paths, compiler_library],
  dependencies: [criterion, libm],
)

test('all', run_tests, timeout: 0)
