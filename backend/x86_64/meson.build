sources += files('abi.c')
