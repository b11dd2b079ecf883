/* Pi by the midpoint rule, on several machines: MPI shares the strips among the ranks, and
 * `parallel for` shares each rank's strips among its threads.
 *
 *     OMPI_CC=minicc mpicc -O2 pi.mc -o pi
 *     mpirun -n 2 --bind-to none ./pi
 */
#include <mpi.h>

int main(int argc, char **argv)
{
    int provided, rank, ranks;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    const long strips = 200000000;
    long first = strips * rank / ranks, end = strips * (rank + 1) / ranks;
    double sum = 0;
    parallel for (long i = first; i < end; i++) {
        double x = (i + 0.5) / strips;
        sum += 4 / (1 + x * x);
    }

    double total;
    MPI_Reduce(&sum, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%.12f from %d ranks\n", total / strips, ranks);
    MPI_Finalize();
}
