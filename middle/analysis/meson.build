sources += files('call_order.c', 'dominators.c')
sources += files('alias.c', 'known_bits.c', 'library_effects.c', 'loops.c', 'range.c')
sources += files('frequency.c')
