/* A fast Fourier transform there and back, and an LU factorization with pivoting. */
#include "random.h"

#include <math.h>
#include <stdio.h>

enum { POINTS = 4096, ORDER = 200 };

static void reorder(double *real, double *imaginary, int count)
{
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count >> 1;
        for (; j & bit; bit >>= 1)
            j ^= bit;
        j |= bit;
        if (i < j) {
            double x = real[i], y = imaginary[i];
            real[i] = real[j];
            imaginary[i] = imaginary[j];
            real[j] = x;
            imaginary[j] = y;
        }
    }
}

static void transform(double *real, double *imaginary, int count, double sign)
{
    reorder(real, imaginary, count);
    for (int half = 1; half < count; half *= 2) {
        double step_x = cos(M_PI / half), step_y = sign * sin(M_PI / half);
        for (int start = 0; start < count; start += 2 * half) {
            double x = 1, y = 0;
            for (int i = start; i < start + half; i++) {
                double u = real[i + half] * x - imaginary[i + half] * y;
                double v = real[i + half] * y + imaginary[i + half] * x;
                real[i + half] = real[i] - u;
                imaginary[i + half] = imaginary[i] - v;
                real[i] += u;
                imaginary[i] += v;
                double turned = x * step_x - y * step_y;
                y = x * step_y + y * step_x;
                x = turned;
            }
        }
    }
}

static double log_determinant(double matrix[ORDER][ORDER])
{
    double sum = 0;
    for (int k = 0; k < ORDER; k++) {
        int pivot = k;
        for (int i = k + 1; i < ORDER; i++)
            if (fabs(matrix[i][k]) > fabs(matrix[pivot][k]))
                pivot = i;
        for (int j = 0; j < ORDER; j++) {
            double swapped = matrix[k][j];
            matrix[k][j] = matrix[pivot][j];
            matrix[pivot][j] = swapped;
        }
        for (int i = k + 1; i < ORDER; i++) {
            double factor = matrix[i][k] / matrix[k][k];
            for (int j = k + 1; j < ORDER; j++)
                matrix[i][j] -= factor * matrix[k][j];
        }
        sum += log(fabs(matrix[k][k]));
    }
    return sum;
}

int main(void)
{
    static double real[POINTS], imaginary[POINTS], matrix[ORDER][ORDER];
    uint64_t seed = 5;
    for (int i = 0; i < POINTS; i++)
        real[i] = next_random(&seed) % 1000 / 1000.0;
    for (int round = 0; round < 2000; round++) {
        transform(real, imaginary, POINTS, round % 2 ? 1 : -1);
        for (int i = 0; i < POINTS; i++) {
            real[i] /= 64;
            imaginary[i] /= 64;
        }
    }
    double sum = 0;
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < ORDER; i++)
            for (int j = 0; j < ORDER; j++)
                matrix[i][j] = next_random(&seed) % 2001 / 1000.0 - 1;
        sum += log_determinant(matrix);
    }
    printf("%.6f %.4f\n", real[17], sum);
    return 0;
}
