unit_tests = files(
  'abi.c',
  'cfi.c',
  'containers.c',
  'control_flow.c',
  'build_systems.c',
  'driver.c',
  'faults.c',
  'loop_nests.c',
  'limits.c',
  'lto.c',
  'real.c',
)
unit_tests += files('divide.c', 'fold_rules.c', 'interpreter.c', 'ranges.c', '../../tools/rules/read.c')
unit_tests += files('races.c', 'runtime.c')
