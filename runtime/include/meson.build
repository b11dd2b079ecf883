# The headers that come with the compiler. They are copied, so that it also works uninstalled.
headers = [
  'float.h',
  'iso646.h',
  'limits.h',
  'minicc-prelude.h',
  'omp.h',
  'stdalign.h',
  'stdarg.h',
  'stdatomic.h',
  'stdbool.h',
  'stdckdint.h',
  'stddef.h',
  'stdint.h',
  'stdnoreturn.h',
  'tgmath.h',
]
foreach header : headers
  configure_file(input: header, output: header, copy: true, install_dir: 'lib/minicc/include')
endforeach
