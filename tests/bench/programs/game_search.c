/* Alpha-beta search for four in a row, and backtracking for queens. */
#include <stdbool.h>
#include <stdio.h>

enum { COLUMNS = 7, ROWS = 6, WIN = 100000 };

typedef struct {
    signed char cells[ROWS][COLUMNS];
    int heights[COLUMNS];
    long nodes;
} Board;

static int run_length(const Board *board, int row, int column, int up, int right)
{
    signed char player = board->cells[row][column];
    int length = 0;
    for (;; length++) {
        row += up;
        column += right;
        if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS ||
            board->cells[row][column] != player)
            return length;
    }
}

static bool wins(const Board *board, int row, int column)
{
    static const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        int up = directions[i][0], right = directions[i][1];
        if (run_length(board, row, column, up, right) +
                run_length(board, row, column, -up, -right) >=
            3)
            return true;
    }
    return false;
}

static int evaluate(const Board *board)
{
    static const int worth[COLUMNS] = {3, 4, 5, 7, 5, 4, 3};
    int score = 0;
    for (int column = 0; column < COLUMNS; column++)
        for (int row = 0; row < board->heights[column]; row++)
            score += board->cells[row][column] * (worth[column] + (row < 3 ? row : 5 - row));
    return score;
}

static int search(Board *board, int player, int depth, int alpha, int beta)
{
    board->nodes++;
    if (depth == 0)
        return player * evaluate(board);
    for (int i = 0; i < COLUMNS && alpha < beta; i++) {
        int column = COLUMNS / 2 + (i % 2 ? -(i + 1) / 2 : i / 2), row = board->heights[column];
        if (row == ROWS)
            continue;
        board->cells[row][column] = (signed char)player;
        board->heights[column]++;
        int score = wins(board, row, column) ? WIN + depth
                                             : -search(board, -player, depth - 1, -beta, -alpha);
        board->cells[row][column] = 0;
        board->heights[column]--;
        if (score > alpha)
            alpha = score;
    }
    return alpha;
}

static long queens(unsigned all, unsigned columns, unsigned left, unsigned right)
{
    if (columns == all)
        return 1;
    long count = 0;
    for (unsigned free = all & ~(columns | left | right); free; free &= free - 1) {
        unsigned bit = free & -free;
        count += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return count;
}

int main(void)
{
    Board board = {0};
    int score = search(&board, 1, 13, -2 * WIN, 2 * WIN);
    printf("%d after %ld positions\n", score, board.nodes);
    printf("%ld ways\n", queens((1 << 13) - 1, 0, 0, 0));
    return 0;
}
