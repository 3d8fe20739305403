// Runs the mutants of one subject on a list of cases.
//
// Input: the number of cases; for each, its answer, its number of tokens and the tokens; then one
// "site edit guard" for each mutant. Output: for each mutant, the first case it fails, or -1.
// A mutant is run only on the cases that reach its site while its guard holds.
#include "harness.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { most_tokens = 403, seconds_per_mutant = 60 };

struct Case {
    int answer, token_count, tokens[most_tokens];
    uint64_t reached[most_sites];
};

static struct Situation {
    int n, k, l, tokens_read, apple_read, turn_read;
    int second, row, col, row_step, col_step, to_row, to_col, length;
    int turns_made, turn_due, just_ate, just_turned;
} now;

int edit = -1, live_site = -1;
uint64_t holding, reached[most_sites];

static int site = -1, guard;
static const struct Case* playing;
static jmp_buf crashed;

_Noreturn void crash(void) {
    longjmp(crashed, 1);
}

static void update_guards(void) {
    uint64_t bits = 0;
    int bit = 0;
#define SET_BIT(name, condition) bits |= (uint64_t)(condition) << bit++;
    GUARDS(SET_BIT)
    holding = bits;
    live_site = bits >> guard & 1 ? site : -1;
}

int next(void) {
    const int at = now.tokens_read++, first_turn = 3 + 2 * now.k;
    if (at >= playing->token_count) crash();
    now.apple_read = at >= 2 && at < first_turn - 1 ? at / 2 : 0;
    now.turn_read = at >= first_turn ? (at - first_turn) / 2 + 1 : 0;
    if (now.second == 0) {
        now.row = now.apple_read ? playing->tokens[2 * now.apple_read] : 0;
        now.col = now.apple_read ? playing->tokens[2 * now.apple_read + 1] : 0;
    }
    update_guards();
    return playing->tokens[at];
}

void observe(int row, int col, int row_step, int col_step, int length) {
    now.second++;
    now.apple_read = now.turn_read = 0;
    now.just_ate = now.second > 1 && length > now.length;
    now.just_turned = now.turn_due;
    now.turns_made += now.turn_due;
    now.turn_due =
        now.turns_made < now.l && playing->tokens[3 + 2 * (now.k + now.turns_made)] == now.second;
    now.row = row;
    now.col = col;
    now.row_step = row_step;
    now.col_step = col_step;
    now.to_row = row + row_step;
    now.to_col = col + col_step;
    now.length = length;
    if (site < 0 || guard > 0) update_guards();
}

static int passes(int (*solution)(void), const struct Case* game) {
    const int k = game->tokens[1];
    playing = game;
    now = (struct Situation){.n = game->tokens[0], .k = k, .l = game->tokens[2 + 2 * k]};
    update_guards();
    if (setjmp(crashed)) return 0;
    return solution() == game->answer;
}

static int first_failure(const struct Case* cases, int count) {
    for (int i = 0; i < count; i++) {
        if ((cases[i].reached[site] >> guard & 1) && !passes(solve, &cases[i])) return i;
    }
    return -1;
}

static int read_case(struct Case* game) {
    if (scanf("%d %d", &game->answer, &game->token_count) != 2) return 0;
    if (game->token_count > most_tokens) return 0;
    for (int i = 0; i < game->token_count; i++) {
        if (scanf("%d", &game->tokens[i]) != 1) return 0;
    }
    return 1;
}

_Noreturn static void fail(const char* cause, int number) {
    fprintf(stderr, "%s %d\n", cause, number);
    exit(2);
}

int main(void) {
    int count = 0;
    if (scanf("%d", &count) != 1) fail("cannot read case", 0);
    struct Case* cases = (struct Case*)calloc(count, sizeof *cases);
    if (!cases) fail("no memory for a case count of", count);
    for (int i = 0; i < count; i++) {
        if (!read_case(&cases[i])) fail("cannot read case", i);
        memset(reached, 0, sizeof reached);
        if (!passes(solve_traced, &cases[i])) fail("the unedited subject fails case", i);
        memcpy(cases[i].reached, reached, sizeof reached);
    }
    while (scanf("%d %d %d", &site, &edit, &guard) == 3) {
        const pid_t child = fork();
        if (child == 0) {
            // Steps are bounded and nothing is allocated, so the alarm decides no verdict.
            alarm(seconds_per_mutant);
            dprintf(STDOUT_FILENO, "%d\n", first_failure(cases, count));
            _exit(0);
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0 || status) fail("cannot run edit", edit);
    }
    free(cases);
    return 0;
}
