// What the code that schemata.py writes shares with harness.c.
#pragma once

#include <stdint.h>

#include "guards.h"
#include "subjects/subject.h"

enum { most_sites = 512 };

extern int edit;                      // the edit of the running mutant
extern int live_site;                 // its site while its guard holds, and otherwise -1
extern uint64_t holding;              // one bit for each guard that holds now
extern uint64_t reached[most_sites];  // the guards under which each site was reached

// Ends the run as a failure.
_Noreturn void crash(void);

// The subject with no edit, which fills in `reached`.
int solve_traced(void);

static inline int checked(int size, int index) {
    if ((unsigned)index >= (unsigned)size) crash();
    return index;
}
