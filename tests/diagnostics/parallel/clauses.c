// Clauses, sections and declared reductions that break a rule, each with its own message.
// flags: -fopenmp -fmax-errors=0

extern int incomplete[];
_Thread_local int own;
struct pair {
    int first, second;
};

// check: error: '#pragma omp barrier' must be inside a function
#pragma omp barrier
// check: error: cannot declare a reduction for 'const int'
#pragma omp declare reduction(add : const int : omp_out += omp_in)
// check: error: expected an operator or a name for the reduction
#pragma omp declare reduction(two words : int : omp_out += omp_in)
// check: error: expected a type
#pragma omp declare reduction(add : : omp_out += omp_in)
// check: error: expected an expression
#pragma omp declare reduction(add : int :)

void elsewhere(void)
{
#pragma omp declare reduction(local : int : omp_out += omp_in)
}

void f(int n, double real, int *p, struct pair pair)
{
    int a[10], i = 0;
    // check: error: the amount in 'num_threads' must be positive
#pragma omp parallel num_threads(0)
    ;
    // check: error: 'collapse' needs a constant
#pragma omp for collapse(n)
    for (int j = 0; j < n; j++)
        ;
    // check: error: this 'if' is for another construct than 'parallel'
#pragma omp parallel if (task : n)
    ;
    // check: error: more than one 'if' clause
#pragma omp parallel if (n) if (parallel : n)
    ;
    // check: error: expected a supported binding: 'primary', 'master', 'close' or 'spread'
#pragma omp parallel proc_bind(far)
    ;
    // check: error: 'own' is threadprivate, so 'shared' cannot list it
#pragma omp parallel shared(own)
    ;
    // check: error: 'incomplete' has an incomplete type
#pragma omp parallel private(incomplete)
    ;
    // check: error: 'real' is neither an integer nor a pointer
#pragma omp simd linear(real)
    for (int j = 0; j < n; j++)
        ;
    // check: error: 'f' is not a variable
#pragma omp parallel shared(f)
    ;
    // check: error: expected a clause
#pragma omp parallel 3
    ;
    // check: error: 'nogroup' cannot be combined with 'reduction'
#pragma omp taskloop reduction(default, + : i) nogroup
    for (int j = 0; j < n; j++)
        ;
    // check: error: 'int' has no sections
#pragma omp parallel reduction(+ : n[0 : 2])
    ;
    // check: error: there is no reduction 'local' for 'int'
#pragma omp parallel reduction(local : n)
    ;
    // check: error: expected a name for the critical section
#pragma omp critical(1)
    ;
    // check: error: expected '{' after '#pragma omp sections'
#pragma omp sections
    n++;
    // check: error: '#pragma omp atomic' needs a scalar, not 'struct pair'
#pragma omp atomic write
    pair = pair;
    // check: error: the loop variable 'i' cannot be firstprivate
#pragma omp parallel for firstprivate(i)
    for (i = 0; i < n; i++)
        ;
    // check: error: '#pragma omp parallel for' needs a loop that starts one variable
#pragma omp parallel for
    for (i = i + 1; i < n; i++)
        a[i] = 0;
    // check: error: a computed 'goto' in '#pragma omp parallel' is not supported
#pragma omp parallel
    goto *(void *)p;
}
