// Bug: counts each turn's time from the turn before, not from the start of the game.
#include <stdbool.h>
#include <stdio.h>

static int size, second, row = 1, column = 1, heading, length = 1;
static bool has_apple[101][101];
// The second in which the head last left each cell, or 0.
static int left_at[101][101];

// Whether the snake survives the next second.
static bool step(void) {
    static const int row_step[4] = {0, 1, 0, -1}, column_step[4] = {1, 0, -1, 0};
    left_at[row][column] = ++second;
    row += row_step[heading];
    column += column_step[heading];
    if (row < 1 || row > size || column < 1 || column > size) return false;
    if (left_at[row][column] > second - length) return false;
    if (has_apple[row][column]) ++length;
    has_apple[row][column] = false;
    return true;
}

int main(void) {
    int apples, turns;
    if (scanf("%d %d", &size, &apples) != 2) return 1;
    while (apples-- > 0) {
        int apple_row, apple_column;
        if (scanf("%d %d", &apple_row, &apple_column) != 2) return 1;
        has_apple[apple_row][apple_column] = true;
    }
    if (scanf("%d", &turns) != 1) return 1;
    bool is_alive = true;
    while (is_alive && turns-- > 0) {
        int wait;
        char side;
        if (scanf("%d %c", &wait, &side) != 2) return 1;
        while (is_alive && wait-- > 0) is_alive = step();
        heading = (heading + (side == 'D' ? 1 : 3)) % 4;
    }
    while (is_alive) is_alive = step();
    printf("%d\n", second);
}
