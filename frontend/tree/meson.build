sources += files(
  'arithmetic.c',
  'complex.c',
  'constant.c',
  'initializer.c',
  'type.c',
  'type_spelling.c',
)
