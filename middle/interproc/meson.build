sources += files(
  'dead_symbols.c',
  'infer_effects.c',
  'inline.c',
  'inline_call.c',
  'inline_cost.c',
  'inline_recursion.c',
  'statics.c',
)
