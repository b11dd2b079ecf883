generate_rules = executable(
  'generate-rules',
  files('rules/emit.c', 'rules/main.c', 'rules/read.c', 'rules/read_rule.c', 'rules/reader.c'),
  files('../middle/ir/opcode.c', '../support/arena.c', '../support/buffer.c', '../support/common.c', '../support/vector.c'),
  c_args: '-D_GNU_SOURCE',
  include_directories: root,
  native: true,
)

rule_generator = generator(
  generate_rules,
  output: '@PLAINNAME@.inc',
  depfile: '@PLAINNAME@.d',
  arguments: ['@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)
