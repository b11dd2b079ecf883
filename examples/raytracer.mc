// Traces mirrored spheres over a chequered floor into raytracer.ppm, with shadows and highlights.
// usage: raytracer [WIDTH]
// bench: 1100

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    Vector centre, colour;
    double radius, reflectivity;
} Sphere;

static const Sphere spheres[] = {
    {{0, -10000, 0}, {0.9, 0.9, 0.9}, 10000, 0.2}, // the floor
    {{0, 1.2, 7}, {0.9, 0.9, 0.95}, 1.2, 0.8},
    {{-2.3, 0.8, 6}, {0.95, 0.2, 0.15}, 0.8, 0.25},
    {{2.2, 0.7, 5.6}, {0.15, 0.4, 0.95}, 0.7, 0.25},
    {{-0.7, 0.35, 4.4}, {0.95, 0.75, 0.1}, 0.35, 0.4},
    {{0.8, 0.3, 4.2}, {0.2, 0.8, 0.3}, 0.3, 0.15},
};

enum { SPHERE_COUNT = sizeof spheres / sizeof *spheres, BOUNCES = 5 };

static Vector add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static Vector scale(Vector a, double factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector unit(Vector a)
{
    return scale(a, 1 / sqrt(dot(a, a)));
}

// The first sphere that a ray meets, or NULL.
static const Sphere *cast(Vector origin, Vector direction, double *distance)
{
    const Sphere *nearest = NULL;
    *distance = 1e9;
    for (int i = 0; i < SPHERE_COUNT; i++) {
        Vector to_centre = add(spheres[i].centre, scale(origin, -1));
        double along = dot(to_centre, direction);
        double square = along * along - dot(to_centre, to_centre) + spheres[i].radius * spheres[i].radius;
        if (square < 0)
            continue;
        double entry = along - sqrt(square);
        if (entry > 1e-6 && entry < *distance) {
            *distance = entry;
            nearest = &spheres[i];
        }
    }
    return nearest;
}

static Vector trace(Vector origin, Vector direction, int bounces)
{
    double distance;
    const Sphere *sphere = cast(origin, direction, &distance);
    if (!sphere)
        return add((Vector){0.75, 0.85, 1}, scale((Vector){-0.9, -0.7, -0.2}, fmin(fabs(direction.y), 0.8)));

    Vector point = add(origin, scale(direction, distance)), colour = sphere->colour;
    Vector normal = unit(add(point, scale(sphere->centre, -1)));
    Vector mirrored = add(direction, scale(normal, -2 * dot(direction, normal)));
    if (sphere == spheres && ((long)floor(point.x) + (long)floor(point.z)) % 2)
        colour = scale(colour, 0.2);

    Vector sun = unit((Vector){-2, 3, -1.5});
    double light = 0.15, gleam = 0;
    if (!cast(point, sun, &distance)) {
        light += 0.85 * fmax(dot(normal, sun), 0);
        gleam = fmax(dot(mirrored, sun), 0);
        for (int i = 0; i < 6; i++)
            gleam *= gleam;
    }
    colour = add(scale(colour, light * (1 - sphere->reflectivity)), (Vector){gleam, gleam, gleam});
    return bounces ? add(colour, scale(trace(point, mirrored, bounces - 1), sphere->reflectivity)) : colour;
}

static unsigned char to_byte(double intensity)
{
    return 255 * sqrt(fmin(intensity, 1));
}

int main(int argc, char **argv)
{
    int width = argc > 1 ? atoi(argv[1]) : 240, height = width * 9 / 16;
    if (width < 2 || width > 20000) {
        fprintf(stderr, "usage: raytracer [WIDTH from 2 to 20000]\n");
        return 1;
    }
    unsigned char(*pixels)[3] = malloc(sizeof *pixels * width * height);
    long brightness = 0;
    parallel for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Vector sum = {0, 0, 0};
            for (int sample = 0; sample < 4; sample++) {
                Vector direction = {x + sample % 2 * 0.5 - width * 0.5, height * 0.38 - y - sample / 2 * 0.5, width * 0.8};
                sum = add(sum, scale(trace((Vector){0, 1.6, 0}, unit(direction), BOUNCES), 0.25));
            }
            unsigned char *pixel = pixels[y * width + x];
            pixel[0] = to_byte(sum.x);
            pixel[1] = to_byte(sum.y);
            pixel[2] = to_byte(sum.z);
            brightness += pixel[0] + pixel[1] + pixel[2];
        }
    }

    FILE *file = fopen("raytracer.ppm", "wb");
    if (!file) {
        perror("raytracer.ppm");
        return 1;
    }
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    fwrite(pixels, sizeof *pixels, width * height, file);
    fclose(file);
    printf("Wrote raytracer.ppm, %d by %d, with a mean brightness of %.4f.\n", width, height, brightness / (3.0 * width * height));
    free(pixels);
}
