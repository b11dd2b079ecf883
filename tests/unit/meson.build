unit_tests = files(
  'driver.c',
  'faults.c',
  'real.c',
)
