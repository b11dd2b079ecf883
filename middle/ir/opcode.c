#include "middle/ir/opcode.h"

/* The table's short names for the properties. */
enum {
    FLOATING = OPCODE_FLOATING,
    PURE = OPCODE_PURE,
    COMMUTES = OPCODE_COMMUTES,
    ASSOCIATES = OPCODE_ASSOCIATES,
    MAY_TRAP = OPCODE_MAY_TRAP,
    READS = OPCODE_READS,
    WRITES = OPCODE_WRITES,
    EFFECT = OPCODE_EFFECT,
    TERMINATES = OPCODE_TERMINATES,
    OPAQUE = READS | WRITES | MAY_TRAP | EFFECT,
};

const OpcodeInfo opcode_info[OPCODE_COUNT] = {
    [OP_DELETED] = {"deleted", 0, TYPING_ANY, PAYLOAD_NONE, 0},
#define OPCODE(name, text, operands, typing, payload, properties) \
    [OP_##name] = {text, operands, TYPING_##typing, PAYLOAD_##payload, properties},
#include "middle/ir/opcodes.def"
#undef OPCODE
};

Opcode commuted_opcode(Opcode opcode)
{
    switch (opcode) {
    case OP_SLT: return OP_SGT;
    case OP_SGT: return OP_SLT;
    case OP_SLE: return OP_SGE;
    case OP_SGE: return OP_SLE;
    case OP_ULT: return OP_UGT;
    case OP_UGT: return OP_ULT;
    case OP_ULE: return OP_UGE;
    case OP_UGE: return OP_ULE;
    default: return opcode_has(opcode, COMMUTES) ? opcode : OP_DELETED;
    }
}
