sources += files(
  'abi.c',
  'assembly.c',
  'conditions.c',
  'constants.c',
  'costs.c',
  'features.c',
  'flags.c',
  'float.c',
  'frame.c',
  'instructions.c',
  'integer.c',
  'lanes.c',
  'leaving.c',
  'memory.c',
  'passes.c',
  'peephole.c',
  'print.c',
  'registers.c',
  'select.c',
  'shuffle_narrow.c',
  'shuffle_wide.c',
  'target.c',
  'vector.c',
  'x87.c',
)
foreach rules : ['scalar.rules', 'vector.rules']
  generated += custom_target(input: rules, kwargs: selection_rules)
endforeach
