#include "maze.h"

static int distances[SIDE][SIDE];

Cell neighbour(Cell cell, int direction)
{
    return (Cell){cell.row + (direction == 0) - (direction == 1),
                  cell.column + (direction == 2) - (direction == 3)};
}

bool is_inside(Cell cell)
{
    return cell.row >= 0 && cell.row < SIDE && cell.column >= 0 && cell.column < SIDE;
}

int distance_at(Cell cell)
{
    return distances[cell.row][cell.column];
}

void set_distance(Cell cell, int distance)
{
    distances[cell.row][cell.column] = distance;
}
