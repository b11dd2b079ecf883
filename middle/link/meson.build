sources += files(
  'assembly_words.c',
  'merge.c',
  'stored.c',
)
