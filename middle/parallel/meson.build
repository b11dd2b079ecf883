sources += files(
  'fix_blocks.c',
  'markers.c',
  'outline.c',
  'plan.c',
  'race/memory.c',
  'race/model.c',
  'race/race.c',
  'race/reduction.c',
  'race/sample.c',
)
