sources += files(
  'abi.c',
  'conditions.c',
  'costs.c',
  'features.c',
  'frame.c',
  'instructions.c',
  'integer.c',
  'memory.c',
  'peephole.c',
  'print.c',
  'registers.c',
  'select.c',
  'target.c',
  'x87.c',
)
generated += rule_generator.process('scalar.rules')
