/* Names that start with `fine` get no warning. */
static int variable, fine_variable __attribute__((unused));
static void function(void) {}
static inline void fine_inline(void) {}
static void fine_constructor(void) __attribute__((constructor));
static void fine_constructor(void) {}

int locals(int parameter, int fine_silenced, [[maybe_unused]] int fine_marked)
{
    int local, only_set, fine_measured, fine_chained, fine_result;
    (void)fine_silenced;
    only_set = 1;
    fine_result = fine_chained = sizeof fine_measured;
label:
fine_label: __attribute__((unused));
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
    int fine_by_pragma;
#pragma GCC diagnostic pop
    return fine_result;
}

// flags: -Wall -Wextra -fno-diagnostics-show-caret
// status: 0
// check: 8:16: warning: unused parameter 'parameter' [-Wunused-parameter]
// next: 10:9: warning: unused variable 'local' [-Wunused-variable]
// next: 10:16: warning: variable 'only_set' is set but never read [-Wunused-but-set-variable]
// next: 14:1: warning: unused label 'label' [-Wunused-label]
// next: 2:12: warning: unused variable 'variable' [-Wunused-variable]
// next: 3:13: warning: unused function 'function' [-Wunused-function]
// not: unused.c
