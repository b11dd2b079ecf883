sources += files(
  'opcode.c',
  'signature.c',
)
