#include "../programs/random.h"
#include "maze.h"

#include <stdio.h>

static long total_distance(Queue *queue, Cell start)
{
    long total = 0;
    clear_queue(queue);
    set_distance(start, 0);
    for (push(queue, start); !is_empty(queue);) {
        Cell cell = pop(queue);
        total += distance_at(cell);
        for (int direction = 0; direction < 4; direction++) {
            Cell next = neighbour(cell, direction);
            if (is_inside(next) && distance_at(next) == UNSEEN) {
                set_distance(next, distance_at(cell) + 1);
                push(queue, next);
            }
        }
    }
    return total;
}

int main(void)
{
    static Queue queue;
    uint64_t seed = 8;
    long total = 0;
    for (int round = 0; round < 400; round++) {
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                set_distance((Cell){row, column}, next_random(&seed) % 64 ? UNSEEN : WALL);
        total += total_distance(&queue, (Cell){SIDE / 2, SIDE / 2});
    }
    printf("%ld\n", total);
    return 0;
}
