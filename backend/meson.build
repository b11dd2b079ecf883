sources += files(
  'machine_ir.c',
)

subdir('regalloc')
subdir('x86_64')
subdir('aarch64')
