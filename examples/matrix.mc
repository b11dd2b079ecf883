// Where does a random walk on a ring with shortcuts end up? Squaring its matrix of probabilities
// doubles the number of steps, with the textbook's three loops.
// usage: matrix [SIZE]
// bench: 800

static void multiply(int n, const double a[n][n], const double b[n][n], double product[n][n])
{
    parallel for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i][k] * b[k][j];
            product[i][j] = sum;
        }
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 96;
    double(*walk)[n] = calloc(n, sizeof *walk), (*square)[n] = calloc(n, sizeof *square);
    parallel for (int place = 0; place < n; place++) {
        walk[place][(place + 1) % n] += 0.5;
        walk[place][(place + n - 1) % n] += 0.4;
        walk[place][place * place % n] += 0.1;
    }

    printf("steps  back home  likeliest  entropy\n");
    for (int steps = 2; steps <= 64; steps *= 2) {
        multiply(n, walk, walk, square);
        memcpy(walk, square, n * sizeof *walk);
        double likeliest = 0, entropy = 0;
        parallel for (int place = 0; place < n; place++) {
            double chance = walk[n / 3][place];
            if (chance > likeliest)
                likeliest = chance;
            if (chance > 0)
                entropy -= chance * log2(chance);
        }
        printf("%5d %10.6f %10.6f %8.4f\n", steps, walk[n / 3][n / 3], likeliest, entropy);
    }
    free(walk);
    free(square);
}
