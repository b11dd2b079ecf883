sources += files(
  'builder.c',
  'clone.c',
  'compact.c',
  'edit_blocks.c',
  'edit_instructions.c',
  'function.c',
  'module.c',
  'opcode.c',
  'signature.c',
  'ssa_repair.c',
  'verify.c',
)
