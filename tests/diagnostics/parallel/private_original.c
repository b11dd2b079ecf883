// A reduction into a variable that each thread has its own of would lose the others' parts.
// flags: -fopenmp

void f(int n, int *a)
{
    int sum = 0;
#pragma omp parallel private(sum)
    // check: error: 'sum' must be shared by the team for this clause
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += a[i];
}
