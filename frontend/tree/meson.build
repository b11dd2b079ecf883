sources += files(
  'arithmetic.c',
  'constant.c',
  'initializer.c',
  'type.c',
  'type_spelling.c',
)
