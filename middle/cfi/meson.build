sources += files(
  'cfi.c',
  'sets.c',
  'slots.c',
  'type_code.c',
)
