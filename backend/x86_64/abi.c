/* Classifies values as section 3.2.3 of the x86-64 psABI does: each eightbyte gets a class from
 * the scalars in it, and the classes choose the registers. */
#include "backend/x86_64/abi.h"

#include "backend/x86_64/instructions.h"

typedef enum EightbyteClass {
    CLASS_NONE,
    CLASS_INTEGER,
    CLASS_SSE,
    CLASS_SSE_UP,
    CLASS_X87,
    CLASS_X87_UP,
    CLASS_MEMORY,
} EightbyteClass;

enum { EIGHTBYTE = 8, MAX_EIGHTBYTES = LARGEST_DESCRIBED_AGGREGATE / EIGHTBYTE };

typedef struct Eightbytes {
    uint32_t count;
    EightbyteClass classes[MAX_EIGHTBYTES];
    bool uses_upper_half[MAX_EIGHTBYTES];
} Eightbytes;

static bool is_x87(EightbyteClass class)
{
    return class == CLASS_X87 || class == CLASS_X87_UP;
}

static EightbyteClass merge(EightbyteClass a, EightbyteClass b)
{
    if (a == b || a == CLASS_NONE)
        return b;
    if (a == CLASS_MEMORY || b == CLASS_MEMORY)
        return CLASS_MEMORY;
    if (a == CLASS_INTEGER || b == CLASS_INTEGER)
        return CLASS_INTEGER;
    return is_x87(a) || is_x87(b) ? CLASS_MEMORY : CLASS_SSE;
}

/* The class of the first eightbyte of a scalar or vector, or of a later one. */
static EightbyteClass class_of(Type type, bool is_first)
{
    if (type == TYPE_F80)
        return is_first ? CLASS_X87 : CLASS_X87_UP;
    if (is_float(type) || (is_vector(type) && type_size(type) >= EIGHTBYTE))
        return is_first ? CLASS_SSE : CLASS_SSE_UP;
    return CLASS_INTEGER;
}

static void add_field(Eightbytes *words, uint32_t offset, Type type)
{
    uint32_t size = type_size(type), first = offset / EIGHTBYTE;
    for (uint32_t i = first; i < words->count && i * EIGHTBYTE < offset + size; i++) {
        EightbyteClass class = offset % size ? CLASS_MEMORY : class_of(type, i == first);
        words->classes[i] = merge(words->classes[i], class);
        words->uses_upper_half[i] |= offset + size > i * EIGHTBYTE + EIGHTBYTE / 2;
    }
}

static Eightbytes eightbytes_of(const Parameter *value)
{
    Eightbytes words = {.count = align_up(parameter_size(value), EIGHTBYTE) / EIGHTBYTE};
    if (!value->aggregate)
        add_field(&words, 0, passed_type(value));
    for (uint32_t i = 0; value->aggregate && i < value->aggregate->field_count; i++)
        add_field(&words, value->aggregate->fields[i].offset, value->aggregate->fields[i].type);
    return words;
}

static bool is_one_vector(const Eightbytes *words)
{
    for (uint32_t i = 1; i < words->count; i++)
        if (words->classes[i] != CLASS_SSE_UP)
            return false;
    return words->count > 1 && words->classes[0] == CLASS_SSE;
}

static bool is_complex_x87(const Aggregate *aggregate)
{
    return aggregate && aggregate->is_complex && aggregate->fields[0].type == TYPE_F80;
}

static void add_piece(Classification *result, Piece piece)
{
    result->pieces[result->piece_count++] = piece;
}

/* Two floats travel as a vector, so that they need no detour through general registers. */
static Piece sse_piece(const Parameter *value, const Eightbytes *words, uint32_t index)
{
    uint32_t offset = index * EIGHTBYTE;
    if (value->aggregate && has_field(value->aggregate, offset + type_size(TYPE_F32), TYPE_F32))
        return (Piece){offset, vector_type(TYPE_F32, 2), BANK_VECTOR};
    return vector_piece(words->uses_upper_half[index] ? TYPE_F64 : TYPE_F32, offset);
}

/* For at most two eightbytes that are no single vector. False if they go in memory. */
static bool add_word_pieces(Classification *result, const Parameter *value, const Eightbytes *words,
                            Usage usage)
{
    if (words->classes[0] == CLASS_X87 && words->classes[1] == CLASS_X87_UP) {
        add_piece(result, (Piece){0, TYPE_F80, BANK_X87});
        return usage == AS_RESULT;
    }
    for (uint32_t i = 0; i < words->count; i++) {
        EightbyteClass class = words->classes[i];
        if (class == CLASS_INTEGER)
            add_piece(result, general_piece(value, i * EIGHTBYTE));
        else if (class == CLASS_SSE || class == CLASS_SSE_UP)
            add_piece(result, sse_piece(value, words, i));
        else if (class != CLASS_NONE)
            return false;
    }
    return true;
}

/* False if the value goes in memory. */
static bool add_pieces(Classification *result, const Target *target, const Parameter *value,
                       Usage usage)
{
    uint64_t size = parameter_size(value);
    if (usage == AS_RESULT && is_complex_x87(value->aggregate)) {
        add_piece(result, (Piece){0, TYPE_F80, BANK_X87});
        add_piece(result, (Piece){size / 2, TYPE_F80, BANK_X87});
        return true;
    }
    bool may_be_wide = usage != AS_UNNAMED_ARGUMENT && has_feature(target, FEATURE_AVX);
    if (size > (may_be_wide ? YMM_SIZE : XMM_SIZE))
        return false;
    Eightbytes words = eightbytes_of(value);
    if (is_one_vector(&words)) {
        if (size > target->vector_size) {
            result->missing_option = "-mavx2";
            return false;
        }
        add_piece(result, vector_piece(vector_type(TYPE_F64, words.count), 0));
        return true;
    }
    return words.count <= 2 && add_word_pieces(result, value, &words, usage);
}

static Classification classify(const Target *target, const Parameter *value, Usage usage)
{
    uint32_t alignment = value->aggregate ? value->aggregate->alignment : type_size(value->type);
    Classification result = {.stack_alignment = MAX(alignment, STACK_WORD)};
    if (!add_pieces(&result, target, value, usage)) {
        result.passing = PASS_IN_MEMORY;
        result.piece_count = 0;
    }
    return result;
}

const CallingConvention x86_64_calling_convention = {
    .classify = classify,
    .arguments =
        {
            [BANK_GENERAL] = {6, {RDI, RSI, RDX, RCX, R8, R9}},
            [BANK_VECTOR] = {8, {EIGHT_FROM(XMM0)}},
        },
    .results =
        {
            [BANK_GENERAL] = {2, {RAX, RDX}},
            [BANK_VECTOR] = {2, {XMM0, XMM0 + 1}},
            [BANK_X87] = {2, {ST0, ST0 + 1}},
        },
    .returns_result_address = true,
    .extends_arguments = true,

    /* struct { unsigned gp_offset, fp_offset; void *overflow_arg_area, *reg_save_area; } */
    .list_banks =
        {
            [BANK_GENERAL] = {.base_field = 16, .cursor_field = 0, .cursor_end = 6 * EIGHTBYTE},
            [BANK_VECTOR] = {.base_field = 16,
                             .cursor_field = 4,
                             .cursor_end = 6 * EIGHTBYTE + 8 * XMM_SIZE},
        },
    .list_stack_field = 8,
};
