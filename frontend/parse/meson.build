grammar = custom_target(
  input: 'grammar.y',
  output: ['grammar.c', 'grammar.h'],
  command: [find_program('bison'), '-Wall', '-Wno-other', '-Werror', '--output=@OUTPUT0@', '--header=@OUTPUT1@', '@INPUT@'],
)
generated += grammar[1]
sources += [grammar[0], files('keywords.c', 'parse.c', 'recovery.c', 'scanner.c')]
