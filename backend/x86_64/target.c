/* The description of x86-64 for the rest of the compiler. */
#include "backend/x86_64/target.h"

#include "backend/x86_64/abi.h"
#include "backend/x86_64/assembly.h"
#include "backend/x86_64/costs.h"
#include "backend/x86_64/frame.h"
#include "backend/x86_64/passes.h"
#include "backend/x86_64/print.h"
#include "backend/x86_64/select.h"

#include <elf.h>

static const Machine machine = {
    .instructions = x86_instructions,
    .condition_names = x86_condition_names,
    .landing_pad = "\tendbr64\n",
    .protection_property = GNU_PROPERTY_X86_FEATURE_1_AND,
    .constraints = x86_constraints,
    /* The first eight need no prefix byte. As bases, r12 and r13 need an extra byte. */
    .allocation_order[CLASS_GENERAL] =
        REGISTER_ORDER(RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11, RBX, RBP, R14, R15, R12, R13),
    .allocation_order[CLASS_VECTOR] = REGISTER_ORDER(EIGHT_FROM(XMM0), EIGHT_FROM(XMM0 + 8)),
    .allocation_order[CLASS_EXTENDED] =
        REGISTER_ORDER(ST0, ST0 + 1, ST0 + 2, ST0 + 3, ST0 + 4, ST0 + 5),
    .callee_saved = CALLEE_SAVED,
    .call_clobbers = CALL_CLOBBERS,
    .frame_pointer = RBP,
    .tail_call_register = R11,
    .store_guard = STORE_GUARD,
    .check_guard = CHECK_GUARD,
    .function_alignment = 4,
    .loop_alignment = 4,
    .longest_unsplit_loop = 48,
    .has_dialects = true,
    .set_architecture = x86_set_architecture,
    .set_option = x86_set_option,
    .select = x86_select,
    .materialize = x86_materialize,
    .select_address = x86_select_address,
    .load_address = x86_load_address,
    .load = x86_load,
    .store = x86_store,
    .copy_memory = x86_copy_memory,
    .is_immediate = x86_is_immediate,
    .can_fold_load = x86_can_fold_load,
    .find_register = x86_find_register,
    .prepare = x86_prepare,
    .finish = x86_finish,
    .print_argument = x86_print_argument,
    .print_escape = x86_print_escape,
    .print_assembly_operand = x86_print_assembly_operand,
    .print_copy = x86_print_copy,
    .print_prologue = x86_print_prologue,
    .print_epilogue = x86_print_epilogue,
    .print_unwind_state = x86_print_unwind_state,
    .frame_size = x86_frame_size,
    .debug_register = x86_debug_register,
    .thread_offset_suffix = "@dtpoff",
};

static const char *const flag_conditions[] = {
    "a",   "ae", "b",   "be", "c",  "e",  "g",   "ge", "l",   "le", "o",  "p",  "s",  "z", "na",
    "nae", "nb", "nbe", "nc", "ne", "ng", "nge", "nl", "nle", "no", "np", "ns", "nz", NULL};

static const CpuFeature cpu_features[] = {
    {"cmov", 0},
    {"mmx", 1},
    {"popcnt", 2},
    {"sse", 3},
    {"sse2", 4},
    {"sse3", 5},
    {"ssse3", 6},
    {"sse4.1", 7},
    {"sse4.2", 8},
    {"avx", 9},
    {"avx2", 10},
    {"sse4a", 11},
    {"fma4", 12},
    {"xop", 13},
    {"fma", 14},
    {"avx512f", 15},
    {"bmi", 16},
    {"bmi2", 17},
    {"aes", 18},
    {"pclmul", 19},
    {"avx512vl", 20},
    {"avx512bw", 21},
    {"avx512dq", 22},
    {"avx512cd", 23},
    {"avx512er", 24},
    {"avx512pf", 25},
    {"avx512vbmi", 26},
    {"avx512ifma", 27},
    {"avx5124vnniw", 28},
    {"avx5124fmaps", 29},
    {"avx512vpopcntdq", 30},
    {"avx512vbmi2", 31},
    {"gfni", 32},
    {"vpclmulqdq", 33},
    {"avx512vnni", 34},
    {"avx512bitalg", 35},
    {"avx512bf16", 36},
    {"adx", 40},
    {"f16c", 49},
    {"lzcnt", 57},
    {"movbe", 58},
    {"rdrnd", 69},
    {"rdseed", 70},
    {"sha", 74},
    {"vaes", 78},
    {"avxvnni", 93},
    {"x86-64", 95},
    {"x86-64-v2", 96},
    {"x86-64-v3", 97},
    {"x86-64-v4", 98},
    {NULL, 0},
};

const Target x86_64_target = {
    .layout =
        {
            .char_is_signed = true,
            .wchar_is_signed = true,
            .long_double = TYPE_F80,
            .largest_vector_alignment = 1 << 28, /* whatever the registers, as in gcc */
            .va_list_size = 24,
            .va_list_is_array = true,
            .assembly = {.memory_constraints = "moV",
                         .stack_pointer = {"rsp", "esp", "sp"},
                         .frame_pointer = {"rbp", "ebp", "bp"},
                         .register_prefix = "%%",
                         .jump = "jmp",
                         .set_operand = "movl $%2$u, %%%1$u",
                         .conditions = flag_conditions,
                         .set_to_condition = "set%2$s %%b%1$u"},
            .cpu_features = cpu_features,
            .macros = "#define __x86_64__ 1\n#define __x86_64 1\n"
                      "#define __amd64__ 1\n#define __amd64 1\n",
        },
    .toolchain =
        {
            .triple = "x86_64-linux-gnu",
            .architecture = "x86_64",
            .debian_architecture = "amd64",
            .dynamic_linker = "/lib64/ld-linux-x86-64.so.2",
            .linker_emulation = "elf_x86_64",
        },
    .general_registers = REGISTER_COUNT - 1,
    .vector_registers = REGISTER_COUNT,
    .vector_size = XMM_SIZE,
    .jump_slot_size = 8,
    .is_legal_address = x86_is_legal_address,
    .is_legal_immediate = x86_is_legal_immediate,
    .operation_cost = x86_operation_cost,
    .calling_convention = &x86_64_calling_convention,
    .machine = &machine,
};
