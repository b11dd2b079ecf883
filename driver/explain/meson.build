sources += files('explain.c')

# The page as a C string literal.
generated += custom_target(
  input: 'page.html',
  output: 'page.inc',
  command: ['sed', '-f', files('quote.sed'), '@INPUT@'],
  capture: true,
)
