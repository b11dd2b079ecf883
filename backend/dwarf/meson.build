sources += files(
  'entry.c',
  'function_entry.c',
  'holdings.c',
  'scopes.c',
  'types.c',
  'unit.c',
  'variables.c',
)
