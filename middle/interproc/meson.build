sources += files(
  'constant_arguments.c',
  'dead_symbols.c',
  'infer_effects.c',
  'inline.c',
  'inline_call.c',
  'inline_cost.c',
  'inline_recursion.c',
  'references.c',
  'statics.c',
)
