sources += files(
  'backend.c',
  'frame.c',
  'jumps.c',
  'layout.c',
  'machine_ir.c',
  'moves.c',
  'print/assembly.c',
  'print/file.c',
  'print/function.c',
  'print/symbols.c',
  'select/address.c',
  'select/assembly.c',
  'select/call.c',
  'select/emit.c',
  'select/prepare.c',
  'select/registers.c',
  'select/select.c',
  'select/slots.c',
  'select/steps.c',
  'shrink_wrap.c',
  'targets.c',
)

subdir('dwarf')
subdir('regalloc')
subdir('x86_64')
subdir('aarch64')
