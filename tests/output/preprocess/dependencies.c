// flags: -MM -MP -MG -MQ a$b -MT c$d
#include "inputs/guarded.h"
#include "inputs/guarded.h"
#include "generated file#1.h"
#include <stdio.h>
// check: a$$b c$d: dependencies.c inputs/guarded.h generated\ file\#1.h
// next: inputs/guarded.h:
// not: stdio.h
