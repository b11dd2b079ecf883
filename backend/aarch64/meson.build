sources += files(
  'abi.c',
  'assembly.c',
  'branches.c',
  'conditions.c',
  'constants.c',
  'costs.c',
  'extensions.c',
  'features.c',
  'flags.c',
  'frame.c',
  'instructions.c',
  'memory.c',
  'operands.c',
  'passes.c',
  'peephole.c',
  'print.c',
  'registers.c',
  'select.c',
  'sequences.c',
  'shuffle.c',
  'target.c',
  'vector.c',
)
foreach rules : ['conditions.rules', 'scalar.rules', 'vector.rules']
  generated += custom_target(input: rules, kwargs: selection_rules)
endforeach
