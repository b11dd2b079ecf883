/* Machine IR: a function as target instructions, between selection and printing.
 *
 * Selection leaves it in SSA form over virtual registers. No physical register is live between two
 * instructions: parameters are fixed definitions of the entry instruction, and calls and returns
 * have fixed operands. Only the condition flags pass unseen from one instruction to a later one of
 * the same block, so nothing that the allocator inserts may change them.
 *
 * Allocation removes the phis and puts each operand in a physical register or a spill slot. */
#pragma once

#include "middle/ir/function.h"

/* A virtual register: an index into the function's `registers`. */
typedef uint32_t Register;

/* General registers have their hardware numbers; the rest start at FIRST_VECTOR_REGISTER. */
typedef uint8_t PhysicalRegister;

/* One bit for each physical register. */
typedef uint64_t RegisterSet;

/* An index into the function's `frame_objects`. */
typedef uint32_t FrameIndex;

enum { NO_REGISTER = 0, NO_FRAME_OBJECT = 0, PHYSICAL_REGISTER_COUNT = 64 };

/* What looking up a register by its name may give. */
enum { UNKNOWN_REGISTER = -1 };

#define REGISTER_BIT(physical) ((RegisterSet)1 << (physical))
#define REGISTER_RANGE(first, last) \
    ((REGISTER_BIT(last) - REGISTER_BIT(first)) | REGISTER_BIT(last))

/* `physical` is each register of the set in turn, from the lowest. */
#define for_each_register(physical, set)                                         \
    for (RegisterSet physical##_rest = (set), physical;                          \
         physical##_rest && (physical = __builtin_ctzll(physical##_rest), true); \
         physical##_rest &= physical##_rest - 1)

typedef enum __attribute__((packed)) RegisterClass {
    CLASS_GENERAL,
    CLASS_VECTOR,
    CLASS_EXTENDED, /* for f80; numbered after the vector registers of a target that has both */
    REGISTER_CLASS_COUNT
} RegisterClass;

static inline RegisterClass class_of_type(Type type)
{
    if (type == TYPE_F80)
        return CLASS_EXTENDED;
    return is_float(type) || is_vector(type) ? CLASS_VECTOR : CLASS_GENERAL;
}

static inline RegisterClass class_of_physical(PhysicalRegister physical)
{
    return physical < FIRST_VECTOR_REGISTER ? CLASS_GENERAL : CLASS_VECTOR;
}

/* A tie or phi may join registers of one class and two sizes. Then only the bytes of the
 * smaller matter, and a slot that they share needs the larger size. */
typedef struct VirtualRegister {
    RegisterClass register_class;
    uint8_t size; /* the bytes that a move or spill must keep: 4, 8, 16 or 32 */
} VirtualRegister;

/* An instruction reads its uses, then loses its clobbers, then writes its definitions. */
typedef enum __attribute__((packed)) Role {
    ROLE_USE,
    ROLE_LATE_USE,  /* still read after that: shares with no definition and no clobber */
    ROLE_DEF,       /* may share with a use or a clobber */
    ROLE_EARLY_DEF, /* or a temporary: shares with no operand, nor with a clobber unless fixed */
} Role;

typedef enum OperandFlag {
    OPERAND_FIXED = 1 << 0, /* must be in `physical` */
    OPERAND_TIED = 1 << 1,  /* a definition in the place of use `tied_use`; neither is fixed */

    /* A spill slot may stand in for the register, in at most one operand of an instruction. A tied
     * pair counts as one, and may be in a slot if its definition has this flag. */
    OPERAND_MAY_SPILL = 1 << 2,

    OPERAND_OWN_FLAG = 1 << 3, /* for the target to use */
} OperandFlag;

typedef struct MachineOperand {
    Register virtual_register;
    Role role;
    uint8_t flags; /* OperandFlag */
    uint8_t tied_use;
    PhysicalRegister physical; /* after allocation, unless there is a slot */
    FrameIndex slot;           /* after allocation, or NO_FRAME_OBJECT */
} MachineOperand;

/* Where an allocated operand is: a physical register, or SITE_OF_SLOTS plus a FrameIndex. */
typedef uint32_t Site;

enum { SITE_NOWHERE = PHYSICAL_REGISTER_COUNT, SITE_OF_SLOTS = SITE_NOWHERE };

static inline Site site_of_operand(const MachineOperand *item)
{
    return item->slot ? SITE_OF_SLOTS + item->slot : item->physical;
}

static inline bool is_register_site(Site site)
{
    return site < SITE_NOWHERE;
}

static inline bool is_definition(const MachineOperand *operand)
{
    return operand->role >= ROLE_DEF;
}

/* The opcodes that every target has. Its own follow them. */
enum {
    MACHINE_COPY, /* operand 0 = operand 1; only the allocator makes these; one may be a slot */
    MACHINE_UNDEFINED, /* defines its operand for the allocator; never printed */
    MACHINE_ENTRY,     /* defines the parameters that arrive in registers */
    MACHINE_CALL,
    MACHINE_ASSEMBLY,
    MACHINE_JUMP,
    MACHINE_RETURN,
    MACHINE_TAIL_CALL,
    MACHINE_UNREACHABLE,
    FIRST_TARGET_OPCODE
};

typedef enum MachineFlag {
    /* Its only operand is a definition, it keeps the condition flags, and a duplicate of it gives
     * the same value anywhere in the function. */
    MACHINE_REMATERIALIZABLE = 1 << 0,

    /* Operand 0 is tied to operand 1, whose register may be exchanged with that of operand 2.
     * Roles and flags stay in their positions, and the condition is negated. */
    MACHINE_COMMUTES = 1 << 1,

    /* It adds an immediate to operand 1, to give a base that nearby accesses may share. */
    MACHINE_REBASES = 1 << 2,
} MachineFlag;

/* What an address is counted from. */
typedef enum __attribute__((packed)) Anchor {
    ANCHOR_NONE,     /* zero */
    ANCHOR_REGISTER, /* a base register */
    ANCHOR_FRAME,    /* frame object `number` */
    ANCHOR_OUTGOING, /* the argument area of the next call */
    ANCHOR_SYMBOL,
    ANCHOR_CONSTANT, /* entry `number` of the file's constant pool */
    ANCHOR_TABLE,    /* jump table `number` of the function */
} Anchor;

/* anchor + index * scale + offset. The base and index registers are the last operands. */
typedef struct MachineAddress {
    Anchor anchor;
    uint8_t scale; /* zero: no index */
    uint8_t mode;  /* the target's own: a relocation, an extension of the index, a write-back */
    int32_t offset;
    union {
        const Symbol *symbol;
        uint32_t number;
    };
} MachineAddress;

static inline bool is_in_frame(const MachineAddress *address)
{
    return address->anchor == ANCHOR_FRAME || address->anchor == ANCHOR_OUTGOING;
}

/* A base register plus an offset, which may be too large for any instruction. */
typedef struct BaseAndOffset {
    PhysicalRegister base;
    int64_t offset;
} BaseAndOffset;

/* An instruction's arguments are what its template calls %0, %1 ... Each is the position of a
 * register among the operands, or one of these. */
enum { ARGUMENT_IMMEDIATE = 0xfd, ARGUMENT_SECOND_IMMEDIATE, ARGUMENT_ADDRESS };
enum { MAX_ARGUMENTS = 6 };

/* An operand of inline assembly, in the terms of an instruction's argument. */
typedef struct AssemblyArgument {
    Type type;
    uint8_t argument; /* a position among the operands, ARGUMENT_IMMEDIATE or ARGUMENT_ADDRESS */
    uint8_t base;     /* the position of an address's base register */
    int64_t immediate;
    MachineAddress address; /* an immediate may be anchored at a symbol, too */
} AssemblyArgument;

typedef struct MachineAssembly {
    const char *text;
    const AssemblyArgument *arguments;
    uint32_t argument_count;
} MachineAssembly;

typedef struct MachineInstruction {
    uint16_t opcode;
    uint16_t operand_count;
    Type type;         /* what it works on: gives register widths and suffixes */
    uint8_t flags;     /* MachineFlag */
    uint8_t condition; /* the target's own numbering: see `negated` */
    uint8_t argument_count;
    uint8_t arguments[MAX_ARGUMENTS];
    MachineOperand *operands; /* every register that it touches; not shared between instructions */
    RegisterSet clobbers;
    union {
        int64_t immediates[2];
        const MachineAssembly *assembly;
    };
    MachineAddress address;
    Origin origin;
} MachineInstruction;

typedef struct MachinePhi {
    Register result;
    Register *inputs; /* one for each predecessor; NO_REGISTER if any value will do */
} MachinePhi;

typedef struct MachineBlock MachineBlock;
typedef Vector(MachineBlock *) MachineBlockList;
typedef Vector(MachineInstruction) MachineCode;

/* Until allocation is over, no edge is critical, and every predecessor of a block with several ends
 * in a MACHINE_JUMP. Only such blocks have phis. The last instruction is the one terminator; it
 * defines nothing that is used. A branch goes to successor 0 if its condition holds. */
struct MachineBlock {
    uint32_t index; /* in the function's `blocks` */
    uint32_t loop_depth;
    float frequency; /* runs for each run of the entry */
    MachineBlockList predecessors, successors;
    Vector(MachinePhi) phis;
    MachineCode code;
    const Symbol *label;  /* set if its address is taken */
    float probability;    /* that a branch goes to successor 0 */
    uint32_t loop_length; /* if set, it is aligned as the top of a loop of so many instructions */
    bool has_frame;       /* whether the prologue has run before its first instruction does */
};

typedef struct FrameObject {
    uint64_t size;
    uint32_t alignment;
    bool is_incoming; /* lies in the caller's argument area */
    int64_t offset;   /* within that area, or once the frame is laid out, above the stack pointer */
} FrameObject;

/* The stack frame, from high addresses to low: the incoming arguments, the save area (return
 * address, frame pointer, callee-saved registers), the objects, the outgoing arguments. */
typedef struct Frame {
    /* Known after selection. */
    bool has_calls;
    bool is_dynamic; /* the stack pointer moves in the body */
    bool has_frame_pointer;
    uint32_t outgoing_size; /* the largest argument area of a call */
    FrameIndex guard;       /* the stack protector's copy, which lies above all other objects */

    /* Known after allocation. */
    RegisterSet saved;        /* the callee-saved registers in use, without the frame pointer */
    uint64_t local_size;      /* of the objects and the outgoing arguments; a multiple of 8 */
    uint32_t local_alignment; /* the strictest need among them, at most 16 */
    bool is_probed; /* the prologue touches each page of the locals, and their lowest word */
} Frame;

/* What selection has made of an IR value, if anything. */
typedef struct SelectedPlace {
    Register name;
    FrameIndex object; /* the value is its address */
} SelectedPlace;

typedef struct MachineFunction {
    Function *source;
    const struct Target *target;
    const struct CodeOptions *options;
    Arena *arena; /* lasts until the function is printed */

    /* In reverse postorder until allocation is over, and then in the order of printing. */
    MachineBlockList blocks;
    const MachineBlock *prologue_block; /* null if no path needs a frame */
    Vector(MachineBlockList) jump_tables;
    Vector(VirtualRegister) registers; /* some may appear in no instruction */
    Vector(FrameObject) frame_objects;
    Frame frame;
    SelectedPlace *places; /* under -g: by Value */
} MachineFunction;

Register create_register(MachineFunction *function, RegisterClass register_class, unsigned size);

/* A new object in the frame: a variable, or a spill slot. */
FrameIndex create_frame_object(MachineFunction *function, uint64_t size, uint32_t alignment);

/* An object that lies `offset` bytes into the incoming arguments. */
FrameIndex create_incoming_object(MachineFunction *function, int64_t offset);

/* A move, spill or reload of `size` bytes between allocated operands, which are not both slots. */
MachineInstruction allocated_copy(MachineFunction *function, MachineOperand to, MachineOperand from,
                                  unsigned size);

/* The same instruction with operands of its own. */
MachineInstruction duplicate_instruction(MachineFunction *function,
                                         const MachineInstruction *instruction);

/* Puts `count` instructions before number `position` of the block. */
void insert_code(MachineFunction *function, MachineBlock *block, uint32_t position,
                 const MachineInstruction *code, uint32_t count);

/* Renumbers the blocks and rebuilds their predecessors, after dropping the unreachable ones. For
 * use after allocation. */
void refresh_blocks(MachineFunction *function);

/* Not if the block has the prologue, a call, or inline assembly, which may define labels. */
bool can_duplicate_block(const MachineFunction *function, const MachineBlock *block);

/* Appends a duplicate of `source`'s code to `block`, which takes on its successors too. */
void append_duplicate(MachineFunction *function, MachineBlock *block, const MachineBlock *source);

static inline MachineInstruction *terminator_of(const MachineBlock *block)
{
    return &vector_last(&block->code);
}

/* Which successor a branch goes to more often. */
static inline unsigned likelier_side(const MachineBlock *block)
{
    return block->probability < 0.5f;
}

/* Every target numbers its conditions in pairs of opposites, so `^ is_negated` works too. */
static inline unsigned negated(unsigned condition)
{
    return condition ^ 1;
}

/* The bytes that an allocated copy moves. */
static inline unsigned copy_size(const MachineInstruction *copy)
{
    return copy->immediates[0];
}

static inline bool is_register_copy(const MachineInstruction *instruction)
{
    return instruction->opcode == MACHINE_COPY && !instruction->operands[0].slot &&
           !instruction->operands[1].slot;
}

/* The base register of an address that is anchored at one. */
static inline MachineOperand *base_operand(const MachineInstruction *instruction)
{
    return &instruction->operands[instruction->operand_count - 1 - !!instruction->address.scale];
}

/* The index register of an address that has a scale. */
static inline MachineOperand *index_operand(const MachineInstruction *instruction)
{
    return &instruction->operands[instruction->operand_count - 1];
}

/* After allocation: whether an argument is a register, and no slot, immediate or address. */
static inline bool is_register_argument(const MachineInstruction *instruction, unsigned argument)
{
    unsigned position = instruction->arguments[argument];
    return position < ARGUMENT_IMMEDIATE && !instruction->operands[position].slot;
}

/* After allocation: the registers that an instruction reads, and those of its results. */
RegisterSet read_by(const MachineInstruction *instruction);
RegisterSet defined_by(const MachineInstruction *instruction);

static inline RegisterSet written_by(const MachineInstruction *instruction)
{
    return defined_by(instruction) | instruction->clobbers;
}

/* Whether two instructions differ at most in their registers and conditions. */
bool is_same_operation(const MachineInstruction *first, const MachineInstruction *second);

/* After allocation: whether their registers and slots agree too. */
bool is_same_instruction(const MachineInstruction *first, const MachineInstruction *second);

/* `item` points at each of a machine instruction's operands in turn. */
#define for_each_machine_operand(item, instruction)      \
    for (MachineOperand *item = (instruction)->operands; \
         item && item != (instruction)->operands + (instruction)->operand_count; item++)
