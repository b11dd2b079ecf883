sources += files(
  'arena.c',
  'buffer.c',
  'common.c',
  'map.c',
  'name.c',
  'vector.c',
)
