#include "maze.h"

void clear_queue(Queue *queue)
{
    queue->first = queue->end = 0;
}

bool is_empty(const Queue *queue)
{
    return queue->first == queue->end;
}

void push(Queue *queue, Cell cell)
{
    queue->cells[queue->end++] = cell;
}

Cell pop(Queue *queue)
{
    return queue->cells[queue->first++];
}
