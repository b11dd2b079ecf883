sources += files('literal.c', 'token.c')
