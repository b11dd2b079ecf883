/* The description of AArch64 for the rest of the compiler. */
#include "backend/aarch64/target.h"

#include "backend/aarch64/abi.h"
#include "backend/aarch64/assembly.h"
#include "backend/aarch64/costs.h"
#include "backend/aarch64/features.h"
#include "backend/aarch64/frame.h"
#include "backend/aarch64/passes.h"
#include "backend/aarch64/print.h"
#include "backend/aarch64/select.h"

#include <elf.h>

static const Machine machine = {
    .instructions = aarch64_instructions,
    .condition_names = aarch64_condition_names,
    .landing_pad = "\tbti\tjc\n",
    .protection_property = GNU_PROPERTY_AARCH64_FEATURE_1_AND,
    .constraints = aarch64_constraints,
    /* Those that calls may change come first. */
    .allocation_order[CLASS_GENERAL] =
        REGISTER_ORDER(EIGHT_FROM(0), EIGHT_FROM(8), 17, 18, EIGHT_FROM(FIRST_CALLEE_SAVED), 27, 28,
                       FRAME_POINTER),
    .allocation_order[CLASS_VECTOR] = REGISTER_ORDER(EIGHT_FROM(V0), EIGHT_FROM(V0 + 16),
                                                     EIGHT_FROM(V0 + 24), EIGHT_FROM(V0 + 8)),
    .callee_saved = CALLEE_SAVED,
    .callee_saved_vector_size = DOUBLE_WORD,
    .call_clobbers = CALL_CLOBBERS,
    .frame_pointer = FRAME_POINTER,
    .tail_call_register = TAIL_CALL_REGISTER,
    .return_address_needs_frame_pointer = true,
    .store_guard = STORE_GUARD,
    .check_guard = CHECK_GUARD,
    .instruction_alignment = 2,
    .function_alignment = 4,
    .loop_alignment = 3,
    .set_architecture = aarch64_set_architecture,
    .set_option = aarch64_set_option,
    .select = aarch64_select,
    .materialize = aarch64_materialize,
    .is_dear = aarch64_is_dear,
    .select_address = aarch64_select_address,
    .load_address = aarch64_load_address,
    .load = aarch64_load,
    .store = aarch64_store,
    .is_immediate = aarch64_is_immediate,
    .find_register = aarch64_find_register,
    .prepare = aarch64_prepare,
    .finish = aarch64_finish,
    .print_argument = aarch64_print_argument,
    .print_escape = aarch64_print_escape,
    .print_assembly_operand = aarch64_print_assembly_operand,
    .print_copy = aarch64_print_copy,
    .print_prologue = aarch64_print_prologue,
    .print_epilogue = aarch64_print_epilogue,
    .print_unwind_state = aarch64_print_unwind_state,
    .frame_size = aarch64_frame_size,
    .debug_register = aarch64_debug_register,
};

static const char *const flag_conditions[] = {"eq", "ne", "cs", "hs", "cc", "lo", "mi", "pl", "vs",
                                              "vc", "hi", "ls", "ge", "lt", "gt", "le", NULL};

const Target aarch64_target = {
    .layout =
        {
            .long_double = TYPE_F128,
            .unnamed_bit_fields_align = true,
            .largest_vector_alignment = QUAD_WORD,
            .va_list_size = 32,
            .assembly = {.memory_constraints = "moVQ",
                         .stack_pointer = {"sp"},
                         .frame_pointer = {"x29", "fp", "r29"},
                         .register_prefix = "",
                         .jump = "b",
                         .set_operand = "mov %%w%1$u, %2$u",
                         .conditions = flag_conditions,
                         .set_to_condition = "cset %%w%1$u, %2$s"},
            .macros = "#define __aarch64__ 1\n"
                      "#define __AARCH64EL__ 1\n"
                      "#define __AARCH64_CMODEL_SMALL__ 1\n"
                      "#define __ARM_64BIT_STATE 1\n"
                      "#define __ARM_ARCH 8\n"
                      "#define __ARM_ARCH_8A 1\n"
                      "#define __ARM_ARCH_ISA_A64 1\n"
                      "#define __ARM_ARCH_PROFILE 65\n"
                      "#define __ARM_FEATURE_UNALIGNED 1\n"
                      "#define __ARM_PCS_AAPCS64 1\n"
                      "#define __ARM_SIZEOF_MINIMAL_ENUM 4\n"
                      "#define __ARM_SIZEOF_WCHAR_T 4\n",
        },
    .toolchain =
        {
            .triple = "aarch64-linux-gnu",
            .architecture = "aarch64",
            .debian_architecture = "arm64",
            .dynamic_linker = "/lib/ld-linux-aarch64.so.1",
            .linker_emulation = "aarch64linux",
        },
    .general_registers = 29,
    .vector_registers = 32,
    .vector_size = QUAD_WORD,
    .jump_slot_size = INSTRUCTION_SIZE,
    .has_post_increment = true,
    .is_legal_address = aarch64_is_legal_address,
    .is_legal_immediate = aarch64_is_legal_immediate,
    .operation_cost = aarch64_operation_cost,
    .calling_convention = &aarch64_calling_convention,
    .machine = &machine,
};
