sources += files('outline.c', 'plan.c', 'race.c')
