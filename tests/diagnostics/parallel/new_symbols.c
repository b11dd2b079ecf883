// The race check survives the list of symbols growing under it, as printf becomes puts.
// flags: -fopenmp
// status: 0
// not: internal error
int printf(const char *, ...);
void fill(int *a);

int main(void)
{
    int a[10];
    fill(a);
#pragma omp parallel for
    for (int i = 0; i < 10; i++)
        a[i]++;
    printf("step 0\n");
    printf("step 1\n");
}

void fill(int *a)
{
    for (int i = 0; i < 10; i++)
        a[i] = i;
}
