// Directives and clauses that are unsupported or wrong get a located error.
// flags: -fopenmp -fmax-errors=0

// check: directives.c:5:13: error: the OpenMP directive 'declare' is not supported
#pragma omp declare simd
// check: '#pragma omp barrier' must be inside a function
#pragma omp barrier

int late, *pointer = &late;
// check: 'late' must be made threadprivate before it is used
#pragma omp threadprivate(late)

void clauses(int n, int *a, double x, const int fixed)
{
    // check: the OpenMP directive 'target' is not supported
#pragma omp target
    n++;
    // check: 'allocate' is not a supported clause of '#pragma omp parallel'
#pragma omp parallel allocate(n)
    ;
    // check: 'schedule' is not a clause of '#pragma omp single'
#pragma omp single schedule(static)
    ;
    // check: more than one 'num_threads' clause
#pragma omp parallel num_threads(2) num_threads(3)
    ;
    // check: expected an integer, not 'double'
#pragma omp parallel num_threads(x)
    ;
    // check: 'n' is already listed in 'private'
#pragma omp parallel private(n) shared(n)
    ;
    // check: 'fixed' is const, so 'private' cannot list it
#pragma omp parallel private(fixed)
    ;
    // check: 'n' is not threadprivate
#pragma omp parallel copyin(n)
    ;
    // check: there is no reduction '^' for 'double'
#pragma omp parallel reduction(^ : x)
    ;
    // check: a section of 'int *' needs a length
#pragma omp parallel reduction(+ : a[1 :])
    ;
    // check: expected a supported modifier
#pragma omp parallel reduction(task, + : n)
    ;
    // check: expected ')'
#pragma omp parallel private(n
    ;
    // check: 'ordered' with a number of loops is not supported
#pragma omp for ordered(2)
    for (int i = 0; i < n; i++)
        ;
    // check: expected a supported schedule: 'static', 'dynamic', 'guided', 'runtime' or 'auto'
#pragma omp for schedule(fast)
    for (int i = 0; i < n; i++)
        ;
    // check: 'a' must be listed as shared or private
    // check: note: because of this 'default(none)'
#pragma omp parallel for default(none) shared(n)
    for (int i = 0; i < n; i++)
        a[i] = fixed;
    // check: 'n' is not static, so it cannot be threadprivate
#pragma omp threadprivate(n)
}

int bodies(int n, int *a)
{
    // check: '#pragma omp for' needs a 'for' loop
#pragma omp for
    while (n)
        n--;
    // check: 'collapse' needs another loop here
#pragma omp for collapse(2)
    for (int i = 0; i < n; i++)
        a[i] = 0;
    // check: needs a statement such as 'x += e;'
#pragma omp atomic
    n = *a;
    // check: 'return' cannot leave '#pragma omp critical'
#pragma omp critical
    return 1;
    // check: 'continue' cannot leave '#pragma omp task'
    for (;;) {
#pragma omp task
        continue;
    }
#pragma omp for
    for (int i = 0; i < n; i++) {
        // check: '#pragma omp barrier' cannot be nested in '#pragma omp for'
#pragma omp barrier
        // check: must be directly inside a loop with an 'ordered' clause
#pragma omp ordered
        ;
        // check: must be directly inside the construct that it names
#pragma omp cancel parallel
    }
    // check: cannot be nested in '#pragma omp critical' of the same name
#pragma omp critical(name)
#pragma omp critical(name)
    ;
    // check: must be directly inside 'sections'
#pragma omp section
    ;
    return 0;
}

void lists(int n)
{
    int counts[4];
    // check: this section is not within 'int[4]'
#pragma omp parallel reduction(+ : counts[1 : 4])
    ;
    // check: this section is not within 'int[4]'
#pragma omp parallel reduction(+ : counts[-1 : n])
    ;
    // not: this section
#pragma omp parallel reduction(+ : counts[n : 4])
    ;
    // check: 'lastprivate' with 'conditional' is not supported
#pragma omp for lastprivate(conditional : n)
    for (int i = 0; i < 4; i++)
        n = i;
}
