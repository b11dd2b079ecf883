/* Gravity between all pairs of bodies. */
typedef struct Body {
    double x, y, z, mass, vx, vy, vz;
} Body;

static void accelerate(int n, Body *bodies, double dt)
{
    parallel for (int i = 0; i < n; i++) {
        double ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++) {
            double dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y;
            double dz = bodies[j].z - bodies[i].z;
            double square = dx * dx + dy * dy + dz * dz + 0.1;
            double pull = bodies[j].mass / (square * sqrt(square));
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        bodies[i].vx += ax * dt;
        bodies[i].vy += ay * dt;
        bodies[i].vz += az * dt;
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 1000;
    Body *bodies = malloc(sizeof *bodies * n);
    for (int i = 0; i < n; i++)
        bodies[i] = (Body){i % 10, i / 10 % 10, i / 100, 1 + i % 3, 0, 0, 0};
    for (int round = 0; round < 60; round++) {
        accelerate(n, bodies, 0.001);
        for (int i = 0; i < n; i++) {
            bodies[i].x += bodies[i].vx * 0.001;
            bodies[i].y += bodies[i].vy * 0.001;
            bodies[i].z += bodies[i].vz * 0.001;
        }
    }
    printf("%.6f %.6f\n", bodies[0].x, bodies[n - 1].vz);
}
