// Bug: assumes that no game lasts longer than the board has cells, but a snake can go in circles.
#include <stdbool.h>
#include <stdio.h>

// Cells are numbered row by row, with a wall all round.
enum { width = 102, cells = width * width };

static bool is_free[cells], has_apple[cells];
// The heading with which the head left each cell.
static int arrow[cells];
// In quarter turns to the right, by second.
static int turn_at[10001];

static int play(int size) {
    const int step[4] = {1, width, -1, -width};
    int head = width + 1, tail = head, heading = 0, second = 1;
    is_free[head] = false;
    for (; second < size * size && is_free[head + step[heading]]; ++second) {
        arrow[head] = heading;
        head += step[heading];
        is_free[head] = false;
        if (has_apple[head]) {
            has_apple[head] = false;
        } else {
            is_free[tail] = true;
            tail += step[arrow[tail]];
        }
        heading = (heading + turn_at[second]) % 4;
    }
    return second;
}

int main(void) {
    int size, apples, turns;
    if (scanf("%d %d", &size, &apples) != 2) return 1;
    for (int row = 1; row <= size; ++row) {
        for (int column = 1; column <= size; ++column) is_free[row * width + column] = true;
    }
    while (apples-- > 0) {
        int row, column;
        if (scanf("%d %d", &row, &column) != 2) return 1;
        has_apple[row * width + column] = true;
    }
    if (scanf("%d", &turns) != 1) return 1;
    while (turns-- > 0) {
        int second;
        char side;
        if (scanf("%d %c", &second, &side) != 2) return 1;
        turn_at[second] = side == 'D' ? 1 : 3;
    }
    printf("%d\n", play(size));
}
