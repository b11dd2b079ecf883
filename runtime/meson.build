fs.copyfile('minicc.cmake', install: true, install_dir: 'lib/minicc')

# The runtime is compiled by minicc itself, for each target whose binutils are installed.
runtime_sources = [
  'barrier', 'base', 'cpus', 'depend', 'environment', 'lock', 'loop_entries', 'parallel_for',
  'ranges', 'routines', 'task', 'task_queue', 'taskloop', 'team', 'wait', 'workshare',
]

foreach architecture : ['x86_64', 'aarch64']
  triple = architecture + '-linux-gnu'
  is_native = architecture == build_machine.cpu_family()
  prefix = is_native ? '' : triple + '-'
  linker = find_program(prefix + 'ld', required: is_native)
  if not linker.found() or not (is_native or fs.is_file('/usr' / triple / 'include/pthread.h'))
    continue
  endif

  objects = []
  foreach source : runtime_sources
    objects += custom_target(
      input: source + '.c',
      output: '@0@-@1@.o'.format(source, architecture),
      depfile: '@0@-@1@.d'.format(source, architecture),
      command: [
        minicc, '--target=' + triple, '-O2', '-fPIC', '-fvisibility=hidden', '-D_GNU_SOURCE',
        # Without these, a hardened program that links the runtime would lose its marks.
        '-fcf-protection', '-fstack-clash-protection',
        '-I', meson.project_source_root(), '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
      ],
    )
  endforeach

  # One member, so that a program and its libraries agree on one copy of all of it; and with only
  # the entry points global, so that no other name can clash with a program's.
  joined = custom_target(
    input: objects,
    output: 'joined-@0@.o'.format(architecture),
    command: [linker, '-r', '@INPUT@', '-o', '@OUTPUT@'],
  )
  member = custom_target(
    input: joined,
    output: 'runtime-@0@.o'.format(architecture),
    command: [find_program(prefix + 'objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
  )
  custom_target(
    input: member,
    output: 'libminicc-@0@.a'.format(triple),
    command: [find_program(prefix + 'ar'), 'rcsD', '@OUTPUT@', '@INPUT@'],
    build_by_default: true,
    install: true,
    install_dir: 'lib/minicc',
  )
endforeach
