# Bison reads one file.
joined_grammar = custom_target(
  input: files(
    'grammar/symbols.y',
    'grammar/expressions.y',
    'grammar/types.y',
    'grammar/declarations.y',
    'grammar/statements.y',
    'grammar/unit.y',
  ),
  output: 'grammar.y',
  command: ['cat', '@INPUT@'],
  capture: true,
)
# With destructors on brackets, -Wother would call every bracket's value unused.
grammar = custom_target(
  input: joined_grammar,
  output: ['grammar.c', 'grammar.h'],
  command: [find_program('bison'), '-Wall', '-Wno-other', '-Werror', '--output=@OUTPUT0@', '--header=@OUTPUT1@', '@INPUT@'],
)
generated += grammar[1]
sources += [grammar[0], files('braces.c', 'keywords.c', 'parse.c', 'recovery.c', 'scanner.c')]
