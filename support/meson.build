sources += files(
  'arena.c',
  'buffer.c',
  'common.c',
  'map.c',
  'name.c',
  'real.c',
  'real_parse.c',
  'vector.c',
)
