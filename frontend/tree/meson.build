sources += files(
  'arithmetic.c',
  'constant.c',
  'type.c',
  'type_spelling.c',
)
