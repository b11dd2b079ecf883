sources += files(
  'compile.c',
  'driver.c',
  'help.c',
  'installation.c',
  'link.c',
  'link_trace.c',
  'object_file.c',
  'option_handlers.c',
  'option_table.c',
  'options.c',
  'output.c',
  'preprocessing.c',
  'process.c',
  'queries.c',
  'signals.c',
  'translation.c',
  'whole_program.c',
)

subdir('explain')
