sources += files(
  'clean_cfg.c',
  'dead_code.c',
  'evaluate.c',
  'fold.c',
  'fold_addresses.c',
  'fold_builder.c',
  'fold_intervals.c',
  'fold_library.c',
  'fold_rules.c',
  'loads.c',
  'number_values.c',
  'promote.c',
  'propagate.c',
  'split_slots.c',
)
generated += rule_generator.process('fold.rules')
