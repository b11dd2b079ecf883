generated += rule_generator.process('conditions.rules', 'neon.rules', 'arithmetic.rules')
sources += files(
  'abi.c',
  'branches.c',
  'combine.c',
  'conditions.c',
  'constants.c',
  'costs.c',
  'extensions.c',
  'frame.c',
  'instructions.c',
  'memory.c',
  'neon.c',
  'operands.c',
  'print.c',
  'select.c',
  'shuffle.c',
  'target.c',
)
