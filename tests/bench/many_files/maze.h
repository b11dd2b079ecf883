/* Breadth-first search in random mazes, spread over several files of very small functions. */
#pragma once

#include <stdbool.h>

enum { SIDE = 256, WALL = -2, UNSEEN = -1 };

typedef struct {
    int row, column;
} Cell;

typedef struct {
    Cell cells[SIDE * SIDE];
    int first, end;
} Queue;

void clear_queue(Queue *queue);
bool is_empty(const Queue *queue);
void push(Queue *queue, Cell cell);
Cell pop(Queue *queue);

Cell neighbour(Cell cell, int direction);
bool is_inside(Cell cell);
int distance_at(Cell cell);
void set_distance(Cell cell, int distance);
