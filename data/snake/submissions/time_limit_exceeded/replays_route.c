// Bug: right but slow. It stores no body, and replays the route from the start to find each part.
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int row, column;
} Cell;

static bool has_apple[101][101];
// In quarter turns to the right, by second. After the last turn a wall is at most 100 cells away.
static int turn_at[10102];

static Cell head_at(int time) {
    static const Cell steps[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    Cell head = {1, 1};
    int heading = 0;
    for (int second = 1; second <= time; ++second) {
        head.row += steps[heading].row;
        head.column += steps[heading].column;
        heading = (heading + turn_at[second]) % 4;
    }
    return head;
}

static int play(int size) {
    int length = 1;
    for (int second = 1;; ++second) {
        const Cell head = head_at(second);
        if (head.row < 1 || head.row > size || head.column < 1 || head.column > size) return second;
        for (int age = 1; age <= length; ++age) {
            const Cell part = head_at(second - age);
            if (part.row == head.row && part.column == head.column) return second;
        }
        if (has_apple[head.row][head.column]) ++length;
        has_apple[head.row][head.column] = false;
    }
}

int main(void) {
    int size, apples, turns;
    if (scanf("%d %d", &size, &apples) != 2) return 1;
    while (apples-- > 0) {
        int row, column;
        if (scanf("%d %d", &row, &column) != 2) return 1;
        has_apple[row][column] = true;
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
