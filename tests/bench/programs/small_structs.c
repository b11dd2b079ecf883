/* Balls that collide in a box, written with small structs that are passed by value. */
// shows: inline
#include "random.h"

#include <math.h>
#include <stdio.h>

enum { BALLS = 200 };

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector position, velocity;
    float radius;
} Ball;

typedef struct {
    float position, velocity;
} Motion;

static Vector add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static Vector scale(Vector a, float factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

static Vector subtract(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static float dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Motion bounce(Motion motion)
{
    if ((motion.position < 0 && motion.velocity < 0) ||
        (motion.position > 10 && motion.velocity > 0))
        motion.velocity = -motion.velocity;
    return motion;
}

static Ball advance(Ball ball, float time)
{
    ball.position = add(ball.position, scale(ball.velocity, time));
    ball.velocity.x = bounce((Motion){ball.position.x, ball.velocity.x}).velocity;
    ball.velocity.y = bounce((Motion){ball.position.y, ball.velocity.y}).velocity;
    ball.velocity.z = bounce((Motion){ball.position.z, ball.velocity.z}).velocity;
    return ball;
}

static Vector impulse(Ball a, Ball b)
{
    Vector between = subtract(b.position, a.position);
    float reach = a.radius + b.radius, distance_squared = dot(between, between);
    if (distance_squared > reach * reach)
        return (Vector){0, 0, 0};
    Vector normal = scale(between, 1 / sqrtf(distance_squared));
    float approach = dot(subtract(a.velocity, b.velocity), normal);
    return scale(normal, approach > 0 ? approach : 0);
}

static Vector random_vector(uint64_t *seed)
{
    Vector vector;
    vector.x = (float)(next_random(seed) % 1000) / 100;
    vector.y = (float)(next_random(seed) % 1000) / 100;
    vector.z = (float)(next_random(seed) % 1000) / 100;
    return vector;
}

int main(void)
{
    static Ball balls[BALLS];
    uint64_t seed = 11;
    for (int i = 0; i < BALLS; i++) {
        balls[i].position = random_vector(&seed);
        balls[i].velocity = random_vector(&seed);
        balls[i].radius = 0.3F;
    }
    for (int step = 0; step < 4000; step++) {
        for (int i = 0; i < BALLS; i++) {
            for (int j = 0; j < i; j++) {
                Vector push = impulse(balls[i], balls[j]);
                balls[i].velocity = subtract(balls[i].velocity, push);
                balls[j].velocity = add(balls[j].velocity, push);
            }
            balls[i] = advance(balls[i], 0.01F);
        }
    }
    double energy = 0;
    for (int i = 0; i < BALLS; i++)
        energy += dot(balls[i].velocity, balls[i].velocity);
    printf("%.0f\n", energy);
    return 0;
}
