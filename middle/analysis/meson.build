sources += files('call_order.c', 'dominators.c')
sources += files('alias.c', 'library_effects.c', 'loops.c')
sources += files('frequency.c')
