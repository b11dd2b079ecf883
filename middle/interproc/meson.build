sources += files(
  'dead_symbols.c',
  'inline.c',
  'inline_call.c',
  'inline_cost.c',
)
