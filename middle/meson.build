sources += files('pass.c', 'pass_runner.c', 'pipeline.c')

subdir('ir')
subdir('analysis')
subdir('scalar')
subdir('interproc')
subdir('loop')
subdir('parallel')
subdir('legalize')
