/* What the files of the lowering share.
 *
 * Every variable gets a slot, and the middle end promotes what it can. Code that cannot be reached
 * is lowered like any other, and its blocks are deleted when the function is complete. */
#pragma once

#include "frontend/lower/lower.h"
#include "middle/ir/builder.h"
#include "support/context.h"

/* Of memory from alloca, and of arrays on the stack that are at least as large. */
enum { STACK_ALIGNMENT = 16 };

typedef struct Global {
    Symbol *symbol; /* null until it is needed */
    bool has_data;
} Global;

struct UnitLowering {
    Module *module;
    const LanguageOptions *options;
    Vector(Global) globals;               /* by Declaration.index */
    Vector(const Aggregate *) aggregates; /* by Tag.index */
    Map signatures;                       /* by the address of a function type */
    Map strings;                          /* by a hash of the contents */
    Map described_types;                  /* under -g */
    Vector(const Tag *) described_tags;
};

typedef struct Local {
    Value slot;        /* of a variable-length array, it holds the array's address */
    Value saved_stack; /* a slot with the stack pointer from before such an array */
    Value placement;   /* the last address that it was rebound to, for the debugger */
} Local;

typedef struct LoweredLabel {
    Block *block;
    Symbol *symbol; /* if its address is taken */
    bool is_placed; /* not so in an operand that is never evaluated */
} LoweredLabel;

typedef Vector(const Declaration *) VariableList;

/* Where a jump leads, as what stays in scope there. */
typedef struct Nesting {
    const struct OpenScope *scope;       /* the innermost, or null for none */
    uint32_t cleanup_count, array_count; /* of the lists in Lowering */
} Nesting;

/* A scope that is being lowered. */
typedef struct OpenScope {
    struct OpenScope *outer;
    Nesting outside;
    const struct DebugScope *description;
    ValueList marked_slots; /* those with lifetime marks */
    uint32_t depth;         /* 1 for the outermost */

    /* Labels and cases so far lead into it from this depth. If that is less than its own, they
     * bypass the marks. */
    uint32_t entry_depth;
} OpenScope;

/* A loop or switch that is being lowered. Its blocks are made when first needed. */
typedef struct JumpTargets {
    Nesting nesting; /* around its body */
    Block *on_break, *on_continue, *on_default;
    Block **on_case; /* by Statement.index */
} JumpTargets;

/* The state of one function. */
typedef struct Lowering {
    UnitLowering *unit;
    const FunctionDefinition *definition;
    LanguageOptions options; /* with the function's `optimize` attribute applied */
    Function *fn;
    Arena *arena;    /* lasts until the function is lowered */
    Builder builder; /* between statements, its block is null if control cannot arrive */
    BlockList started_blocks;
    Local *locals;        /* by Declaration.index */
    LoweredLabel *labels; /* by Label.index */
    Map rebound;          /* see rebind_variable */
    OpenScope *scope;
    Map targets;           /* JumpTargets, by their statement */
    uint32_t jump_work;    /* scopes and marks that jumps have passed, which is limited */
    VariableList cleanups; /* the variables in scope that have one, outermost first */
    VariableList arrays;   /* the same for the variable-length arrays that will be freed */
    bool has_builtin_setjmp;
    Value computed_target; /* the phi before the function's indirect jump, once there is one */
    struct DebugFunction *description; /* under -g */
} Lowering;

/* A bit-field, and the bytes around it that may be rewritten along with it. */
typedef struct BitField {
    uint8_t offset, width;       /* in bits; zero width: no bit-field */
    uint8_t position;            /* the low bits of its byte offset in the record */
    int8_t room_begin, room_end; /* in bytes from its address */
} BitField;

/* An object in memory. */
typedef struct LValue {
    Value address;
    const CType *type; /* with qualifiers */
    Access access;
    bool is_punned; /* within a union or a may_alias type */
    BitField bits;
} LValue;

/* The value of an expression. A void one is all zero. */
typedef struct RValue {
    Value value; /* a scalar or vector, a real part, or the address of a struct or union */
    Value imaginary;
    uint32_t alignment; /* of such an address */
} RValue;

static inline RValue scalar_value(Value value)
{
    return (RValue){.value = value};
}

/* Shorthands for the builder. */

static inline Value emit(Lowering *lowering, Opcode opcode, Value left, Value right)
{
    return build_binary(&lowering->builder, opcode, left, right);
}

static inline Value emit_with(Lowering *lowering, Opcode opcode, Value left, int64_t right)
{
    return build_with_constant(&lowering->builder, opcode, left, right);
}

static inline Value long_constant(Lowering *lowering, int64_t value)
{
    return integer_constant(lowering->fn, TYPE_I64, value);
}

/* Tells the debugger which scope `location` is in. */
void describe_location(Lowering *lowering, Location location);

/* Gives the instructions that follow this place in the source. */
static inline void set_location(Lowering *lowering, Location location)
{
    lowering->builder.origin.location = location;
    if (lowering->description)
        describe_location(lowering, location);
}

/* function.c: blocks. Each block that can be reached must be started once. */

/* Goes on in `block`, falling into it from the current block if there is one. */
void start_block(Lowering *lowering, Block *block);

/* These end the current block, and leave none. jump_to does nothing if there is none already. */
void jump_to(Lowering *lowering, Block *target);
void branch_to(Lowering *lowering, Value condition, Block *if_true, Block *if_false);

/* Starts a block that nothing leads to, unless there is a current one. */
void ensure_block(Lowering *lowering);

/* Ends the block by a trap or unreachable, and goes on in one that nothing leads to. */
void stop_control(Lowering *lowering, Opcode terminator);

/* Jumps to `join` and gives `value` to the phis of `*result`, which starts as zero. */
void jump_with_value(Lowering *lowering, Block *join, RValue *result, RValue value);

/* types.c */

/* The IR type of a scalar or vector, or void. Other types are handled by their address. */
Type lower_type(const CType *type);

/* The letter for a floating type in the names of libgcc, such as the `d` of __muldc3. */
char libgcc_letter(const CType *type);

/* Whether calls pass and return the type in memory: a struct, union or complex number. */
static inline bool is_aggregate(const CType *type)
{
    return ctype_is_record(type) || type->kind == CTYPE_COMPLEX;
}

Parameter lower_parameter(UnitLowering *unit, const CType *type);

/* The signature of a function that takes `count` arguments of `types`. Those after the first
 * `named_count` stand for a `...`. */
const Signature *make_signature(UnitLowering *unit, const CType *result, uint32_t count,
                                const CType *const *types, uint32_t named_count, bool is_variadic);

/* symbols.c and data.c */

/* The symbol of a function, or of a variable with static storage. */
Symbol *symbol_of(UnitLowering *unit, const Declaration *declaration);
Symbol *string_symbol(UnitLowering *unit, const Expression *string);
bool returns_twice(const Declaration *function);

/* `lowering` is the function that the variable belongs to, or null. */
void define_variable(UnitLowering *unit, Lowering *lowering, const Declaration *variable);

/* Gives `symbol` its contents. Every value in `initializer` must be a constant or a string. */
void fill_data(UnitLowering *unit, Lowering *lowering, Symbol *symbol,
               const Initializer *initializer);

/* type_test.c */

const Name *function_type_code(UnitLowering *unit, const char *prefix, const CType *type);

/* Under -fsanitize=cfi-icall, stops the program unless `callee` has the type of the call. */
void check_callee(Lowering *lowering, const Expression *call, Value callee);

/* scope.c: variables and their lifetimes. */

/* Makes slots for the variables of `source`, which may be null. */
void begin_scope(Lowering *lowering, OpenScope *scope, const Scope *source);

/* Runs the cleanups of the innermost scope and ends the lifetimes of its variables. */
void end_scope(Lowering *lowering);

Nesting current_nesting(const Lowering *lowering);
Nesting nesting_at_label(const Lowering *lowering, const Label *label);

/* Does what end_scope does, before a jump, for all that does not stay in scope. */
void leave_scopes(Lowering *lowering, Nesting target);

/* Runs all but the outermost `kept` of the `cleanup` attributes in scope. */
void run_cleanups(Lowering *lowering, uint32_t kept);

/* Records that control can arrive here from just inside `outer`, or from anywhere if null. */
void note_sideways_entry(Lowering *lowering, const OpenScope *outer);

void lower_declaration(Lowering *lowering, const Declaration *variable);

/* As alloca does. `alignment` may be zero. */
Value allocate_on_stack(Lowering *lowering, Value size, uint32_t alignment);

/* Any variable, automatic or not. */
LValue variable_lvalue(Lowering *lowering, const Declaration *variable);

/* From now on `variable` means the object at `address`; with NO_VALUE, its own again. Returns
 * what was in force. */
Value rebind_variable(Lowering *lowering, const Declaration *variable, Value address);

/* initializer.c */

void initialize_object(Lowering *lowering, LValue object, const Initializer *initializer);

/* lvalue.c and bit_field.c */

LValue lower_lvalue(Lowering *lowering, const Expression *designator);

/* The object of `type` that a pointer to that type points at. */
LValue lvalue_at(Lowering *lowering, Value address, const CType *type);

/* The object of `type` that lies `offset` bytes into `whole`. */
LValue lvalue_part(Lowering *lowering, LValue whole, uint64_t offset, const CType *type);

/* A new slot. `type` has a constant size. */
LValue create_temporary(Lowering *lowering, const CType *type);

/* Where `value` is in memory: in a new temporary, unless it is a struct or union. */
LValue materialize(Lowering *lowering, RValue value, const CType *type);

/* These respect volatile, _Atomic and bit-fields. A store returns what a load would now give. */
RValue load_lvalue(Lowering *lowering, LValue object);
RValue store_lvalue(Lowering *lowering, LValue object, RValue value);

/* The same, ignoring _Atomic. */
RValue load_plainly(Lowering *lowering, LValue object);
RValue store_plainly(Lowering *lowering, LValue object, RValue value);

/* The size of `type` as an i64, also if it is variable. */
Value lower_size(Lowering *lowering, const CType *type);

BitField bit_field_in_record(const Tag *record, const Member *member);

/* For a bit-field at `offset` in an object of `size` bytes that may all be rewritten. */
BitField bit_field_in_object(const Member *member, uint64_t offset, uint64_t size);
Value load_bit_field(Lowering *lowering, LValue field);
Value store_bit_field(Lowering *lowering, LValue field, Value value);

/* expression.c, condition.c and call.c */

RValue lower_value(Lowering *lowering, const Expression *expression);

static inline Value lower_scalar(Lowering *lowering, const Expression *expression)
{
    return lower_value(lowering, expression).value;
}

/* Evaluates `expression` for its side effects. */
void lower_effects(Lowering *lowering, const Expression *expression);

/* What the EXPRESSION_UPDATE `update` stores, given the old value and its right operand. */
RValue updated_value(Lowering *lowering, const Expression *update, RValue old, RValue right);

/* A condition as an i1. */
Value lower_condition(Lowering *lowering, const Expression *condition);

/* Ends the current block by going to one of two. */
void lower_branch(Lowering *lowering, const Expression *condition, Block *if_true, Block *if_false);

RValue lower_conditional(Lowering *lowering, const Expression *conditional);

/* An aggregate result goes straight to `destination` where that is safe. It may be NO_VALUE, the
 * function's own result, or the slot of a variable that is being initialized. */
RValue lower_call(Lowering *lowering, const Expression *call, Value destination);
RValue lower_va_arg(Lowering *lowering, const Expression *expression);

/* Calls a function of the C library or libgcc whose arguments are scalars. */
RValue call_library(Lowering *lowering, const char *name, const CType *result, uint32_t count,
                    const CType *const *types, const Value *arguments);

/* arithmetic.c and complex.c: C's operators on values. */

RValue convert_value(Lowering *lowering, RValue value, const CType *from, const CType *to);

/* To an integer or a pointer. */
Value convert_pointer(Lowering *lowering, Value pointer, Type type);

/* Converts a number, or each lane of a vector, between two real types. */
Value convert_lanes(Lowering *lowering, Value value, const CType *from, const CType *to);

/* Whether a scalar differs from zero, as an i1. */
Value test_value(Lowering *lowering, RValue value);

/* On two values of `type`, as in EXPRESSION_ARITHMETIC. */
RValue apply_operator(Lowering *lowering, Operator operation, const CType *type, RValue left,
                      RValue right);

/* The same for a `type` that is not complex. */
Value apply_real_operator(Lowering *lowering, Operator operation, const CType *type, Value left,
                          Value right);

/* Gives an i1, or a mask for vectors. */
Value compare_values(Lowering *lowering, Operator operation, const CType *type, RValue left,
                     RValue right);
Value negate_value(Lowering *lowering, const CType *type, Value value);

/* Adds or subtracts `count` elements, an i64, for a pointer of `type`. */
Value offset_pointer(Lowering *lowering, Operator operation, const CType *type, Value pointer,
                     Value count);

/* An operand without an imaginary part is real. */
RValue apply_complex_operator(Lowering *lowering, Operator operation, const CType *type,
                              RValue left, RValue right);

/* atomic.c: on objects of any type, whether _Atomic or not. */

RValue load_atomically(Lowering *lowering, LValue object, Ordering ordering);
void store_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering);
RValue exchange_atomically(Lowering *lowering, LValue object, RValue value, Ordering ordering);

/* Stores `desired` if the object holds `*expected`, which becomes what it held. Gives an i1. */
Value compare_and_exchange(Lowering *lowering, LValue object, RValue *expected, RValue desired,
                           Ordering ordering);

/* The same with the expected value in memory. After success another thread may own that, so only a
 * failure writes to it. */
Value compare_and_exchange_in_place(Lowering *lowering, LValue object, LValue expected,
                                    RValue desired, Ordering ordering);

/* A read-modify-write in a loop. Between the two calls, compute the new value from `old`. */
typedef struct AtomicUpdate {
    LValue object;
    RValue old;
    Value old_bits;
    Block *retry;
} AtomicUpdate;

AtomicUpdate begin_atomic_update(Lowering *lowering, LValue object);
void end_atomic_update(Lowering *lowering, const AtomicUpdate *update, RValue value,
                       Ordering ordering);

/* Adds to an integer or pointer of at most 64 bits, and returns the old value. `amount` is an
 * integer of the same size. */
Value add_atomically(Lowering *lowering, LValue object, Value amount, Ordering ordering);

/* Carries out an EXPRESSION_UPDATE on `object`, and gives the expression's value. */
RValue update_atomically(Lowering *lowering, const Expression *update, LValue object, RValue right,
                         Ordering ordering);

void emit_fence(Lowering *lowering, Ordering ordering);

/* builtin.c and the files named after it: EXPRESSION_BUILTINs. */

RValue lower_builtin(Lowering *lowering, const Expression *call);
Value lower_atomic_builtin(Lowering *lowering, const Expression *expression,
                           const Value *arguments);
Value lower_overflow_builtin(Lowering *lowering, const Expression *call, const Value *arguments);
Value lower_vector_builtin(Lowering *lowering, const Expression *call, const Value *arguments);

/* statement.c */

void lower_statement(Lowering *lowering, const Statement *statement);

RValue lower_statement_expression(Lowering *lowering, const Expression *expression);
Symbol *label_symbol(Lowering *lowering, const Label *label);

/* Ends the current block. */
void lower_goto(Lowering *lowering, const Label *label);

/* Completes the indirect jump that all computed gotos share. */
void finish_computed_gotos(Lowering *lowering);

/* assembly.c and assembly_text.c */

void lower_assembly(Lowering *lowering, const Statement *statement);

/* The `register T x asm("...")` that is the whole of an operand in a register, or null. */
const Declaration *register_variable(const AsmOperand *operand);

/* Whether `variable` only names a register, and so has whatever value that has when it is read. */
bool mirrors_register(const Declaration *variable);
Value read_register(Lowering *lowering, const Declaration *variable);

/* These give text for the IR, in which operands have only numbers. An `asm goto` gets one more
 * output after its own: zero, or which of its labels it has jumped to, from 1. */
const char *lower_template(Lowering *lowering, const Statement *statement);
const char *lower_constraint(Lowering *lowering, const Statement *statement,
                             const char *constraint);

/* primitive.c */

void lower_primitive(Lowering *lowering, const Statement *statement);

/* Returns `result`, which computes `expression`. If that is a step of a parallel reduction, it may
 * now wrap, or be regrouped. */
RValue relax_reduction_step(Lowering *lowering, const Expression *expression, RValue result);
