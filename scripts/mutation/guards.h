// The conditions under which a guarded mutant's edit is active: at most 64, one a line.
//
// `row` and `col` are the head's as the second begins, or the apple's while it is being read.
// `to_row` and `to_col` are the cell that the head is about to enter.
#pragma once

// clang-format off
#define GUARDS(GUARD) \
    GUARD("always", 1) \
    GUARD("heading right", now.col_step == 1) \
    GUARD("heading down", now.row_step == 1) \
    GUARD("heading left", now.col_step == -1) \
    GUARD("heading up", now.row_step == -1) \
    GUARD("facing the right wall", now.to_col > now.n) \
    GUARD("facing the bottom wall", now.to_row > now.n) \
    GUARD("facing the left wall", now.second > 0 && now.to_col < 1) \
    GUARD("facing the top wall", now.second > 0 && now.to_row < 1) \
    GUARD("in row 1", now.row == 1) \
    GUARD("in column 1", now.col == 1) \
    GUARD("in row N", now.row == now.n) \
    GUARD("in column N", now.col == now.n) \
    GUARD("in row 100", now.row == 100) \
    GUARD("in column 100", now.col == 100) \
    GUARD("entering row 100", now.to_row == 100) \
    GUARD("entering column 100", now.to_col == 100) \
    GUARD("entering the start cell", now.to_row == 1 && now.to_col == 1) \
    GUARD("entering the far corner", now.to_row == now.n && now.to_col == now.n) \
    GUARD("at length 1", now.length == 1) \
    GUARD("at length 2", now.length == 2) \
    GUARD("at length 3", now.length == 3) \
    GUARD("at length 4", now.length == 4) \
    GUARD("at length 5", now.length == 5) \
    GUARD("beyond length 16", now.length > 16) \
    GUARD("beyond length 64", now.length > 64) \
    GUARD("at length 100", now.length == 100) \
    GUARD("at length 101", now.length == 101) \
    GUARD("right after eating", now.just_ate) \
    GUARD("right after the first apple", now.just_ate && now.length == 2) \
    GUARD("with every apple eaten", now.length == now.k + 1) \
    GUARD("right after a turn", now.just_turned) \
    GUARD("right after eating at a turn", now.just_ate && now.just_turned) \
    GUARD("at a turn", now.turn_due) \
    GUARD("at the second of two turns in a row", now.turn_due && now.just_turned) \
    GUARD("at the first turn", now.turn_due && now.turns_made == 0) \
    GUARD("at the last turn", now.turn_due && now.turns_made == now.l - 1) \
    GUARD("at turn 100", now.turn_due && now.turns_made == 99) \
    GUARD("before the first turn", now.second > 0 && now.turns_made == 0) \
    GUARD("after the last turn", now.turns_made == now.l) \
    GUARD("in second 1", now.second == 1) \
    GUARD("after second 127", now.second > 127) \
    GUARD("after second 1000", now.second > 1000) \
    GUARD("after second 9900", now.second > 9900) \
    GUARD("in second 10000", now.second == 10000) \
    GUARD("reading the first apple", now.apple_read == 1) \
    GUARD("reading the last apple", now.apple_read > 0 && now.apple_read == now.k) \
    GUARD("reading apple 100", now.apple_read == 100) \
    GUARD("reading the first turn", now.turn_read == 1) \
    GUARD("reading the last turn", now.turn_read == now.l) \
    GUARD("reading turn 100", now.turn_read == 100) \
    GUARD("N = 2", now.n == 2) \
    GUARD("N = 100", now.n == 100) \
    GUARD("K = 0", now.k == 0) \
    GUARD("K = 100", now.k == 100) \
    GUARD("L = 1", now.l == 1) \
    GUARD("L = 100", now.l == 100)
// clang-format on
