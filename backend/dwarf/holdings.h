/* Which registers and spill slots hold which values, at each instruction of the final code.
 *
 * A definition or a use shows where its value is, a move spreads that, and any other write ends
 * it. A join keeps what all paths agree on. That also rules out a value from an earlier iteration
 * of a loop, as the first path to the loop has none. */
#pragma once

#include "backend/machine.h"

typedef struct Holding {
    Site site;
    Register value;
} Holding;

/* Facts beyond this many are dropped. */
enum { MOST_HOLDINGS = 96 };

typedef struct Holdings {
    uint32_t count;
    Holding items[MOST_HOLDINGS];
} Holdings;

typedef Vector(Holding) HoldingList;

typedef struct HoldingAnalysis {
    const MachineFunction *function;
    const bool *is_wanted; /* by virtual register */
    HoldingList *at_start; /* by block */
} HoldingAnalysis;

HoldingAnalysis analyze_holdings(const MachineFunction *function, const bool *is_wanted);

void enter_block(const HoldingAnalysis *analysis, Holdings *holdings, const MachineBlock *block);

/* An instruction takes effect in these three steps. After the second, the holdings are those that
 * a debugger may trust while it is under way, as during a call. */
void learn_from_uses(const HoldingAnalysis *analysis, Holdings *holdings,
                     const MachineInstruction *instruction);
void apply_clobbers(Holdings *holdings, const MachineInstruction *instruction);
void apply_definitions(const HoldingAnalysis *analysis, Holdings *holdings,
                       const MachineInstruction *instruction);

bool holds_value(const Holdings *holdings, Site site, Register value);

/* Some place of `value`. False if there is none. */
bool find_holding(const Holdings *holdings, Register value, Site *site);
