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
  'print/template.c',
  'print/unwind.c',
  'select/absorb.c',
  'select/address.c',
  'select/assembly.c',
  'select/call.c',
  'select/constants.c',
  'select/edges.c',
  'select/emit.c',
  'select/invariants.c',
  'select/registers.c',
  'select/reuse.c',
  'select/select.c',
  'select/slots.c',
  'select/stack.c',
  'select/steps.c',
  'shrink_wrap.c',
  'targets.c',
)

# The targets' rule files have the same names, so what they generate stays in each target's folder.
selection_rules = {
  'output': '@PLAINNAME@.inc',
  'depfile': '@PLAINNAME@.d',
  'command': [generate_rules, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
}

subdir('dwarf')
subdir('regalloc')
subdir('x86_64')
subdir('aarch64')
