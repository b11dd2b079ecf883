// A spinning cloud of stars falls together under its own gravity, while its energy stays put.
// usage: nbody [STARS]
// bench: 1800

typedef struct {
    double x, y, z;
    double vx, vy, vz;
    double mass;
} Star;

static const double softening = 0.01, time_step = 0.02;

// In [-1, 1).
static double next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (double)(state >> 11) / (1ULL << 52) - 1;
}

static void accelerate(Star *stars, int count, double time)
{
    parallel for (int i = 0; i < count; i++) {
        double ax = 0, ay = 0, az = 0;
        for (int j = 0; j < count; j++) {
            double dx = stars[j].x - stars[i].x, dy = stars[j].y - stars[i].y, dz = stars[j].z - stars[i].z;
            double square = dx * dx + dy * dy + dz * dz + softening;
            double pull = stars[j].mass / (square * sqrt(square));
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        stars[i].vx += ax * time;
        stars[i].vy += ay * time;
        stars[i].vz += az * time;
    }
}

static void move(Star *stars, int count, double time)
{
    parallel for (Star *star = stars; star < stars + count; star++) {
        star->x += star->vx * time;
        star->y += star->vy * time;
        star->z += star->vz * time;
    }
}

static void report(const Star *stars, int count, double time)
{
    double kinetic = 0, potential = 0, spread = 0;
    // Each pair is met once, so later iterations are longer.
    parallel for (int i = 0; i < count; i++) {
        Star a = stars[i];
        kinetic += a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz) / 2;
        spread += a.mass * sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
        for (int j = 0; j < i; j++) {
            double dx = stars[j].x - a.x, dy = stars[j].y - a.y, dz = stars[j].z - a.z;
            potential -= a.mass * stars[j].mass / sqrt(dx * dx + dy * dy + dz * dz + softening);
        }
    }
    printf("%4.1f %8.4f %9.5f %9.5f %9.5f\n", time, spread, kinetic, potential, kinetic + potential);
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 200;
    Star *stars = calloc(count, sizeof *stars);
    for (int i = 0; i < count; i++) {
        double x = next_random(), y = next_random(), z = next_random() / 4;
        stars[i] = (Star){x, y, z, -y / 3, x / 3, 0, 1.0 / count};
    }
    printf("time   radius   kinetic potential     total\n");
    for (int step = 0; step <= 40; step++) {
        if (step % 10 == 0)
            report(stars, count, step * time_step);
        move(stars, count, time_step / 2);
        accelerate(stars, count, time_step);
        move(stars, count, time_step / 2);
    }
    free(stars);
}
