# These link only under clang with -fsanitize=fuzzer-no-link, as `./dev fuzz-input` builds them.
foreach reader : ['preprocessor', 'parser', 'ir']
  executable(
    'fuzz-' + reader,
    'fuzzer.c',
    c_args: '-DFUZZED=fuzz_' + reader,
    link_args: '-fsanitize=fuzzer',
    include_directories: root,
    link_with: compiler_library,
    dependencies: libm,
    build_by_default: false,
  )
endforeach
