sources += files('call_order.c', 'dominators.c')
