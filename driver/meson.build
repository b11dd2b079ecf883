sources += files(
  'compile/compile.c',
  'compile/preprocessing.c',
  'compile/translation.c',
  'driver.c',
  'installation.c',
  'link.c',
  'lto/embed.c',
  'lto/final_link.c',
  'lto/load.c',
  'lto/object_file.c',
  'lto/plan.c',
  'lto/trace.c',
  'options/handlers.c',
  'options/help.c',
  'options/options.c',
  'options/queries.c',
  'options/table.c',
  'output.c',
  'process.c',
  'signals.c',
)

subdir('explain')
