sources += files('literal.c', 'token.c')
sources += custom_target(
  input: 'lexer.re',
  output: 'lexer.c',
  command: [find_program('re2c'), '-W', '-Wno-sentinel-in-midrule', '--bit-vectors', '--no-generation-date', '-o', '@OUTPUT@', '@INPUT@'],
)
