# The headers that come with the compiler. They are copied, so that it also works uninstalled.
headers = [
  'cet.h',
  'complex.h',
  'emmintrin.h',
  'float.h',
  'iso646.h',
  'limits.h',
  'math.h',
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
  'xmmintrin.h',
]
shipped_headers = []
foreach header : headers
  shipped_headers += fs.copyfile(header, install: true, install_dir: 'lib/minicc/include')
endforeach
