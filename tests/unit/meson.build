unit_tests = files(
  'real.c',
)
